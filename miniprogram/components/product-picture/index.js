const { drawing } = require('../../utils/drawings');

Component({
  properties: { image: String, category: String, name: String, color: String },
  data: { drawn: '', broken: '' },
  observers: {
    'image, broken, category, name, color'(image, broken, category, name, color) {
      // A drawing is kilobytes of data for the view, wasted behind a photo.
      if (image && image !== broken) return;
      this.setData({ drawn: drawing({ category, name: name || '', color }) });
    },
  },
  methods: {
    onError() {
      this.setData({ broken: this.data.image });
    },
  },
});
