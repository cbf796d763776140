Component({
  properties: {
    /** loading, failed or empty; in any other state it draws nothing. */
    state: String,
    problem: String,
    icon: String,
    title: String,
    hint: String,
  },
  methods: {
    onRetry() {
      this.triggerEvent('retry');
    },
  },
});
