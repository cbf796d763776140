const { isDoubleTap } = require('../../utils/feedback');

Component({
  properties: { buttons: Array },
  methods: {
    /** @param {UiEvent} event */
    onPress({ currentTarget }) {
      if (!isDoubleTap()) this.triggerEvent('press', this.data.buttons[currentTarget.dataset.index]);
    },
  },
});
