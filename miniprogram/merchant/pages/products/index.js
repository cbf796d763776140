const { appended, blocking, fill, isDoubleTap } = require('../../../utils/feedback');
const { act } = require('../../actions');

const TYPING_PAUSE_MS = 300;
const GAPS = [
  { value: 'category', label: '缺品类' },
  { value: 'skinTypes', label: '缺肤质' },
  { value: 'color', label: '缺色值' },
  { value: 'image', label: '缺图片' },
];

Page({
  data: { state: 'loading', products: /** @type {Json[]} */ ([]), total: 0, gaps: GAPS, missing: '' },
  query: '',
  timer: 0,
  /** The place in the list of the product being edited. */
  editing: -1,

  onLoad() {
    this.load();
  },

  /** Only the edited row is read again, so that she keeps her place in a long list. */
  async onShow() {
    const index = this.editing;
    const id = this.data.products[index]?.id;
    this.editing = -1;
    const found = id && (await act('products.search', { query: id, limit: 50 }).catch(() => null));
    const line = found?.products.find((/** @type {Json} */ product) => product.id === id);
    if (line && this.data.products[index]?.id === id) this.setData({ [`products[${index}]`]: line });
  },

  search(offset = 0) {
    return act('products.search', { query: this.query, missing: this.data.missing, offset });
  },

  load() {
    return fill(this, () => this.search());
  },

  /** @param {UiEvent} event */
  onQuery({ detail }) {
    this.query = detail.value.trim();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.load(), TYPING_PAUSE_MS);
  },

  /** @param {UiEvent} event */
  onGap({ currentTarget: { dataset } }) {
    this.setData({ missing: dataset.value === this.data.missing ? '' : dataset.value });
    this.load();
  },

  async onMore() {
    const { products } = this.data;
    const more = await blocking('请稍候', () => this.search(products.length));
    if (more) this.setData({ ...appended('products', products, more.products), total: more.total });
  },

  /** @param {UiEvent} event */
  onOpen({ currentTarget: { dataset } }) {
    if (isDoubleTap()) return;
    this.editing = dataset.index;
    wx.navigateTo({
      url: `/merchant/pages/product/index?id=${encodeURIComponent(this.data.products[dataset.index].id)}`,
    });
  },
});
