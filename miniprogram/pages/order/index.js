// Checking out, her orders and after-sales. It draws each reply and its buttons, and decides nothing.
const { tapOf } = require('../../services/buttons');
const guide = require('../../services/guide');
const { toChat } = require('../../services/navigation');
const { blocking, fill, tell } = require('../../utils/feedback');

/** Any other tap goes on in the chat. */
const ORDER_TAPS = [
  'start_purchase',
  'check_out',
  'list_orders',
  'get_order_status',
  'change_address',
  'cancel_order',
  'confirm_receipt',
  'request_return',
  'confirm',
];

/** @param {Reply} reply */
function titleOf(reply) {
  if (reply.change) return reply.change.title;
  if (reply.returnForm) return '申请退换货';
  if (reply.checkout) return '确认订单';
  if (reply.addressForm) return '收货地址';
  return reply.order ? '订单详情' : '我的订单';
}

Page({
  data: { state: 'loading', reply: /** @type {Reply | null} */ (null) },
  firstTap: /** @type {Tap} */ ({ do: 'list_orders' }),

  onLoad() {
    this.getOpenerEventChannel().emit?.('opened', (/** @type {Tap} */ tap) => (this.firstTap = tap));
    this.load();
  },

  onShow() {
    // She may have changed one of these orders on the page that she is back from.
    if (this.data.reply?.orders) this.load({ do: 'list_orders' });
  },

  /** @param {Tap} [tap] */
  load(tap) {
    return fill(this, async () => this.view(await guide.ask({ tap: tap || this.firstTap })));
  },

  onRetry() {
    this.load();
  },

  /** @param {Reply} reply */
  view(reply) {
    if (getCurrentPages().slice(-1)[0] === this) wx.setNavigationBarTitle({ title: titleOf(reply) });
    const { checkout, change, order, orders, returnForm, addressForm } = reply;
    return {
      reply,
      bare: !(checkout || change || order || orders?.length || returnForm),
      needsAddress: Boolean(addressForm?.required),
    };
  },

  /** @param {UiEvent} event */
  async onPress({ detail: button }) {
    if (!ORDER_TAPS.includes(button.tap.do)) return toChat(button);
    const tap = await tapOf(button, this.data.reply?.addressForm);
    const reply = tap && (await blocking('请稍候', () => guide.ask({ tap })));
    if (!reply) return;
    const view = this.view(reply);
    // A refusal leaves the order that it is about on the screen.
    if (view.bare && !view.needsAddress && this.data.reply?.order && !this.data.reply.change)
      return tell(reply.message);
    this.setData(view);
    wx.pageScrollTo({ scrollTop: 0, duration: 0 });
  },
});
