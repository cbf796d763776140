const { appended, blocking, fill } = require('../../../utils/feedback');
const { act } = require('../../actions');

const TABS = [
  { value: 'open', label: '待处理' },
  { value: 'closed', label: '已处理' },
];

Page({
  data: { state: 'loading', tabs: TABS, tab: 'open', tickets: /** @type {Json[]} */ ([]), cursor: '' },

  onLoad() {
    this.load();
  },

  list(cursor = '') {
    return act('tickets.list', { state: this.data.tab, cursor });
  },

  load() {
    return fill(this, () => this.list());
  },

  /** @param {UiEvent} event */
  onTab({ detail }) {
    this.setData({ tab: detail.value, state: 'loading' });
    this.load();
  },

  async onMore() {
    const more = await blocking('请稍候', () => this.list(this.data.cursor));
    if (more) this.setData({ ...appended('tickets', this.data.tickets, more.tickets), cursor: more.cursor });
  },

  /** @param {UiEvent} event */
  onOrder({ currentTarget }) {
    wx.navigateTo({ url: `/merchant/pages/order/index?no=${currentTarget.dataset.no}` });
  },

  /** @param {UiEvent} event */
  onClose({ currentTarget }) {
    this.selectComponent('#sheet').open({
      title: '关闭工单',
      submit: '已处理完',
      fields: [{ name: 'note', label: '怎么处理的', longest: 200, placeholder: '可以不填' }],
      save: (/** @type {Json} */ { note }) =>
        act('tickets.close', { id: currentTarget.dataset.id, note }).then(() => this.load()),
    });
  },
});
