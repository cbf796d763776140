const { blocking, fill } = require('../../../utils/feedback');
const { act, actIfAgreed, tellSaved } = require('../../actions');
const { describe } = require('../../fields');
const { SECTIONS } = require('./sections');

Page({
  data: {
    state: 'loading',
    shopName: '',
    cursor: '',
    shoppers: /** @type {Json[]} */ ([]),
    sections: /** @type {Json[]} */ ([]),
  },

  onLoad() {
    this.load();
  },

  load() {
    return fill(this, async () => {
      const [{ shopName }, { shoppers, cursor }, ...options] = await Promise.all([
        act('catalog.status'),
        act('shoppers.blocked'),
        ...SECTIONS.map(({ section }) => act('options.get', { section })),
      ]);
      const sections = options.map(({ values }, index) => {
        const { title, fields } = SECTIONS[index];
        return { title, values, rows: describe(fields, values) };
      });
      return { shopName, shoppers, cursor, sections };
    });
  },

  /** @param {Omit<Form, 'save'>} form @param {Form['save']} write */
  edit(form, write) {
    const save = async (/** @type {Json} */ values, /** @type {Json} */ changed) => {
      if (!Object.keys(changed).length) return;
      tellSaved(/** @type {Json} */ (await write(values, changed)));
      await this.load();
    };
    this.selectComponent('#sheet').open({ ...form, save });
  },

  onRename() {
    const fields = [{ name: 'name', label: '店名', required: true }];
    this.edit({ title: '改店名', fields, values: { name: this.data.shopName } }, (values) =>
      act('shop.rename', values),
    );
  },

  /** @param {UiEvent} event */
  onSection({ currentTarget: { dataset } }) {
    const { section, ...form } = SECTIONS[dataset.index];
    const { values } = this.data.sections[dataset.index];
    this.edit({ ...form, values }, (_, changed) => act('options.save', { section, values: changed }));
  },

  onStaff() {
    wx.navigateTo({ url: '/merchant/pages/staff/index' });
  },

  async onMoreBlocked() {
    const more = await blocking('请稍候', () => act('shoppers.blocked', { cursor: this.data.cursor }));
    if (more) this.setData({ shoppers: [...this.data.shoppers, ...more.shoppers], cursor: more.cursor });
  },

  /** @param {UiEvent} event */
  async onUnblock({ currentTarget }) {
    const orderNo = currentTarget.dataset.no;
    if (await actIfAgreed(['允许这位顾客下单？', `订单 ${orderNo}`, '解除'], 'shoppers.unblock', { orderNo }))
      this.load();
  },
});
