const { copy } = require('../../utils/feedback');

Component({
  properties: {
    order: Object,
    /** With its address, parcel and history. */
    whole: Boolean,
  },
  methods: {
    /** For pasting into a courier's app. */
    onCopyAddress() {
      const { name, phone, region, detail } = this.data.order.address;
      copy(`${name} ${phone} ${region} ${detail}`);
    },
    onCopy() {
      copy(this.data.order.waybillNo);
    },
  },
});
