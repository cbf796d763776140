Component({
  properties: { tabs: Array, value: null },
  methods: {
    /** @param {UiEvent} event */
    onTab({ currentTarget }) {
      this.triggerEvent('change', { value: currentTarget.dataset.value });
    },
  },
});
