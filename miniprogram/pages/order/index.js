// Checking out, her orders and after-sales. It draws each reply and its buttons, and decides nothing.
const { askAddress, tapOf } = require('../../services/buttons');
const guide = require('../../services/guide');
const { takeOrderTap, toChat } = require('../../services/navigation');
const { appended, blocking, fill, isDoubleTap, tell } = require('../../utils/feedback');

/** Any other tap goes on in the chat. */
const ORDER_TAPS = [
  'start_purchase',
  'check_out',
  'list_orders',
  'list_earlier_orders',
  'get_order_status',
  'change_address',
  'cancel_order',
  'confirm_receipt',
  'request_return',
  'leave_order',
  'track_parcel',
  'add_note',
  'ask_invoice',
  'enter_waybill',
  'confirm',
];

/** @param {Reply} reply */
function titleOf(reply) {
  if (reply.change) return reply.change.title;
  if (reply.form) return reply.form.title;
  if (reply.returnForm) return '申请退换货';
  if (reply.checkout) return '确认订单';
  if (reply.addressForm) return '收货地址';
  return reply.order ? '订单详情' : '我的订单';
}

/** @param {Reply} reply */
const earlierOf = ({ buttons }) => buttons.find(({ tap }) => tap.do === 'list_earlier_orders')?.tap || null;

/** @param {Reply} reply */
function viewOf(reply) {
  const { checkout, change, order, orders, returnForm, buttons } = reply;
  const main = buttons.find(
    ({ tap, open }, index) =>
      open?.type === 'pay' || open?.type === 'receipt' || (tap.do === 'confirm' && !index),
  );
  return {
    reply,
    bare: !(checkout || change || order || orders?.length || returnForm || reply.form),
    main: main || null,
    earlier: earlierOf(reply),
    others: buttons.filter((button) => button !== main),
  };
}

Page({
  data: {
    state: 'loading',
    reply: /** @type {Reply | null} */ (null),
    main: /** @type {Button | null} */ (null),
    earlier: /** @type {Tap | null} */ (null),
  },
  firstTap: /** @type {Tap} */ ({ do: 'list_orders' }),

  /** A link can only show an order, and only hers. WeChat's shipping message names it `merchant_trade_no`. */
  onLoad({ no = '', merchant_trade_no: linked = no }) {
    if (/^[\w-]{1,64}$/.test(linked)) this.firstTap = { do: 'get_order_status', order_no: linked };
    this.firstTap = takeOrderTap() || this.firstTap;
    this.load();
  },

  /** The order may have been cancelled or shipped while she was away. */
  async onShow() {
    const shown = this.data.reply;
    if (!shown?.order || shown.change || shown.returnForm || shown.addressForm) return;
    const tap = { do: 'get_order_status', order_no: shown.order.orderNo };
    const reply = await guide.ask({ tap }).catch(() => null);
    if (reply?.order && this.data.reply === shown) this.draw(reply);
  },

  /** The list of her orders that this page was opened from, if it was. */
  listUnder() {
    const pages = getCurrentPages();
    const under = pages[pages.indexOf(this) - 1];
    return under?.route === this.route && under.data.reply?.orders ? under : null;
  },

  /** As a list, it is told of an order that the page above has seen, and keeps her place. @param {HerOrder} order */
  amend(order) {
    const index = this.data.reply?.orders?.findIndex(({ orderNo }) => orderNo === order.orderNo) ?? -1;
    const items = this.data.reply?.orders?.[index]?.items;
    if (items) this.setData({ [`reply.orders[${index}]`]: { ...order, items } });
  },

  async onEarlier() {
    const { earlier: tap, reply } = this.data;
    const more = await blocking('请稍候', () => guide.ask({ tap }));
    if (!more?.orders || !reply?.orders) return more && tell(more.message);
    const added = appended('reply.orders', reply.orders, more.orders, 'orderNo');
    this.setData({ ...added, earlier: earlierOf(more) });
  },

  async load() {
    await fill(this, () => guide.ask({ tap: this.firstTap }).then(viewOf));
    this.onDrawn();
  },

  onDrawn() {
    const { reply, state } = this.data;
    if (!reply || state !== 'ready' || getCurrentPages().slice(-1)[0] !== this) return;
    if (reply.order) this.listUnder()?.amend(reply.order);
    wx.setNavigationBarTitle({ title: titleOf(reply) });
    wx.pageScrollTo({ scrollTop: 0, duration: 0 });
    // With nothing to do here but give an address, she is spared the tap.
    if (reply.addressForm?.required) askAddress(reply.addressForm).then((tap) => this.send(tap));
  },

  /** @param {Tap | null} tap */
  async send(tap) {
    const reply = tap && (await blocking('请稍候', () => guide.ask({ tap })));
    if (!reply) return;
    // A refusal leaves the order that it is about on the screen.
    const refused =
      viewOf(reply).bare && !reply.addressForm && this.data.reply?.order && !this.data.reply.change;
    if (refused) tell(reply.message);
    else this.draw(reply);
  },

  /** @param {Reply} reply */
  draw(reply) {
    this.setData(viewOf(reply));
    this.onDrawn();
  },

  /** @param {Button} button */
  async follow(button) {
    // Going back to her list, and not on to another, is what keeps the pages from piling up.
    if (button.tap.do === 'list_orders' && this.listUnder()) wx.navigateBack();
    else if (ORDER_TAPS.includes(button.tap.do)) this.send(await tapOf(button, this.data.reply?.addressForm));
    else toChat(button);
  },

  /** @param {UiEvent} event */
  onPress({ detail }) {
    this.follow(detail);
  },

  onMain() {
    if (this.data.main && !isDoubleTap()) this.follow(this.data.main);
  },
});
