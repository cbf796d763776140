const { call } = require('../../services/backend');
const guide = require('../../services/guide');
const memory = require('../../services/memory');
const { toChat, toOrder } = require('../../services/navigation');
const { agree, blocking, copy, fill, isDoubleTap, report, tell } = require('../../utils/feedback');

Page({
  data: { state: 'loading', labels: [], buttons: /** @type {Button[]} */ ([]), staff: false },

  onShow() {
    this.setData({ staff: Boolean(memory.recall('opening').staff) });
    this.load();
  },

  load() {
    return fill(this, async () => {
      const { profile, buttons } = await guide.ask({ tap: { do: 'show_profile' } });
      return { labels: profile?.labels || [], buttons };
    });
  },

  /** @param {UiEvent} event */
  async onProfile({ currentTarget }) {
    if (isDoubleTap()) return;
    const { tap } = this.data.buttons[currentTarget.dataset.index];
    if (await blocking('请稍候', () => guide.ask({ tap }))) this.load();
  },

  onOrders() {
    if (!isDoubleTap()) toOrder({ do: 'list_orders' });
  },

  /** @param {UiEvent} event */
  onGo({ currentTarget }) {
    if (!isDoubleTap()) wx.navigateTo({ url: currentTarget.dataset.url });
  },

  onPrivacy() {
    wx.openPrivacyContract({ fail: report });
  },

  async onIdentity() {
    const me = await blocking('请稍候', () => call('agent', { action: 'whoami' }));
    if (me && (await agree('我的用户编号', me.openid, '复制'))) copy(me.openid);
  },

  async onErase() {
    const offer = await blocking('请稍候', () => guide.ask({ tap: { do: 'delete_my_data' } }));
    if (!offer) return;
    const tap = offer.buttons[0]?.tap;
    if (tap?.do !== 'confirm') return tell(offer.message);
    if (!(await agree('删除我的数据', offer.message, '确认删除'))) return;
    const reply = await blocking('正在删除', () => guide.ask({ tap }));
    if (reply?.erased) toChat();
    if (reply) tell(reply.message);
  },
});
