Component({
  properties: { value: Number, least: { type: Number, value: 1 }, most: { type: Number, value: 99 } },
  methods: {
    /** @param {UiEvent} event */
    onStep({ currentTarget }) {
      this.triggerEvent('change', { value: this.data.value + currentTarget.dataset.step });
    },
  },
});
