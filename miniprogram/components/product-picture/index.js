const { drawing } = require('../../utils/drawings');

Component({
  properties: { image: String, category: String, name: String, color: String },
  data: { drawn: '', broken: '' },
  observers: {
    'category, name, color'(category, name, color) {
      this.setData({ drawn: drawing({ category, name: name || '', color }) });
    },
  },
  methods: {
    onError() {
      this.setData({ broken: this.data.image });
    },
  },
});
