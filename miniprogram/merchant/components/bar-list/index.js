Component({
  properties: {
    /** Each has `label`, `text` and `percent`, and may have `warning`. */
    bars: Array,
  },
});
