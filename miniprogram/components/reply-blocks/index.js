const { isDoubleTap } = require('../../utils/feedback');
const { toOrder } = require('../../services/navigation');

Component({
  properties: {
    reply: Object,
    /** An older reply's form is no longer offered. */
    current: Boolean,
  },
  methods: {
    /** @param {UiEvent} event */
    onPress({ detail }) {
      this.triggerEvent('press', detail);
    },
    /** @param {UiEvent} event */
    onOrder({ currentTarget }) {
      if (!isDoubleTap()) toOrder({ do: 'get_order_status', order_no: currentTarget.dataset.no });
    },
  },
});
