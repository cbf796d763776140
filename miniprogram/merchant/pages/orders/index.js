const { appended, blocking, fill, isDoubleTap } = require('../../../utils/feedback');
const { act } = require('../../actions');

const QUEUES = [
  { value: '', label: '全部' },
  { value: 'unpaid', label: '待付款' },
  { value: 'paid', label: '待发货' },
  { value: 'returning', label: '退换' },
  { value: 'refunding', label: '待退款' },
  { value: 'shipped', label: '已发货' },
  { value: 'received', label: '已签收' },
  { value: 'cancelled', label: '已取消' },
];

Page({
  data: { state: 'loading', queues: QUEUES, queue: '', orders: /** @type {Json[]} */ ([]), cursor: '' },

  onShow() {
    this.load();
  },

  list(cursor = '') {
    return act('orders.list', { queue: this.data.queue || null, cursor });
  },

  load() {
    return fill(this, () => this.list());
  },

  /** @param {UiEvent} event */
  onQueue({ detail }) {
    this.setData({ queue: detail.value, state: 'loading' });
    this.load();
  },

  async onMore() {
    const more = await blocking('请稍候', () => this.list(this.data.cursor));
    if (more) this.setData({ ...appended('orders', this.data.orders, more.orders), cursor: more.cursor });
  },

  /** @param {UiEvent} event */
  onOpen({ currentTarget }) {
    if (!isDoubleTap()) wx.navigateTo({ url: `/merchant/pages/order/index?no=${currentTarget.dataset.no}` });
  },
});
