const { isDoubleTap } = require('../../utils/feedback');
const { toProduct } = require('../../services/navigation');

Component({
  properties: { table: Object, products: Array },
  methods: {
    /** @param {UiEvent} event */
    onOpen({ currentTarget }) {
      const card = this.data.products[currentTarget.dataset.index];
      if (!isDoubleTap()) toProduct(card.id, card);
    },
  },
});
