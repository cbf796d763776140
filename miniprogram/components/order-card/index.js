Component({
  properties: {
    order: Object,
    /** With its address, parcel and history. */
    whole: Boolean,
  },
  methods: {
    onCopy() {
      wx.setClipboardData({ data: this.data.order.waybillNo });
    },
  },
});
