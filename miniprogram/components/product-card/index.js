const { isDoubleTap } = require('../../utils/feedback');
const { toProduct } = require('../../services/navigation');

Component({
  properties: { product: Object },
  methods: {
    onOpen() {
      const card = /** @type {Card} */ (this.data.product);
      if (!isDoubleTap()) toProduct(card.id, card);
    },
  },
});
