const { appended, blocking, fill, isDoubleTap, report } = require('../../../utils/feedback');
const { act } = require('../../actions');
const { download, share } = require('../../files');
const { scanWaybill } = require('../../scanner');

const TYPING_PAUSE_MS = 400;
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
  data: {
    state: 'loading',
    queues: QUEUES,
    queue: '',
    query: '',
    orders: /** @type {Json[]} */ ([]),
    cursor: '',
  },
  timer: 0,
  /** The order that she is away at, if any. */
  opened: '',

  onLoad({ queue = '' }) {
    if (QUEUES.some(({ value }) => value === queue)) this.setData({ queue });
  },

  /** Back from an order, only its card is read again, so that she keeps her place. */
  async onShow() {
    const orderNo = this.opened;
    this.opened = '';
    if (!orderNo) return this.load();
    const reply = await act('orders.get', { orderNo }).catch(report);
    const index = this.data.orders.findIndex((order) => order.orderNo === orderNo);
    if (reply && index >= 0) this.setData({ [`orders[${index}]`]: reply.order });
  },

  onUnload() {
    clearTimeout(this.timer);
  },

  list(cursor = '') {
    return act('orders.list', { queue: this.data.queue || null, query: this.data.query.trim(), cursor });
  },

  load() {
    return fill(this, () => this.list());
  },

  /** @param {{queue: string, query: string}} wanted */
  show(wanted, afterMs = 0) {
    this.setData({ ...wanted, state: 'loading' });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.load(), afterMs);
  },

  /** @param {UiEvent} event */
  onQueue({ detail }) {
    this.show({ queue: detail.value, query: '' });
  },

  /** She looks for an order whatever its state. @param {UiEvent} event */
  onQuery({ detail }) {
    this.show({ queue: '', query: detail.value }, TYPING_PAUSE_MS);
  },

  onScan() {
    if (!isDoubleTap()) scanWaybill().then((query) => this.show({ queue: '', query }), report);
  },

  async onMore() {
    const more = await blocking('请稍候', () => this.list(this.data.cursor));
    if (!more) return;
    this.setData({ ...appended('orders', this.data.orders, more.orders, 'orderNo'), cursor: more.cursor });
  },

  async onExport() {
    const file = await blocking('正在导出', () => download('shipments.export'));
    if (!file) return;
    const more = file.more ? '更晚的订单请发完这些再导出。' : '';
    share(file.fileName, file.chunks, `${file.orders}单。${more}`).catch(report);
  },

  onImport() {
    if (!isDoubleTap()) wx.navigateTo({ url: '/merchant/pages/waybills/index' });
  },

  /** @param {UiEvent} event */
  onOpen({ currentTarget }) {
    if (isDoubleTap()) return;
    this.opened = currentTarget.dataset.no;
    wx.navigateTo({ url: `/merchant/pages/order/index?no=${this.opened}` });
  },
});
