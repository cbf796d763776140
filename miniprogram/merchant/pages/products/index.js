const { appended, blocking, fill, isDoubleTap } = require('../../../utils/feedback');
const { act } = require('../../actions');

const TYPING_PAUSE_MS = 300;
const GAPS = [
  { value: 'category', label: '缺品类' },
  { value: 'skinTypes', label: '缺肤质' },
  { value: 'color', label: '缺色值' },
  { value: 'image', label: '缺图片' },
  { value: 'label', label: '缺法定标签' },
];

Page({
  data: { state: 'loading', products: /** @type {Json[]} */ ([]), total: 0, gaps: GAPS, missing: '' },
  query: '',
  timer: 0,
  /** The id of the product that she has opened or just added. */
  opened: '',

  onLoad({ missing = '' }) {
    this.setData({ missing });
    this.load();
  },

  /** Only that product's row is read again, so that she keeps her place in a long list. */
  async onShow() {
    const id = this.opened;
    this.opened = '';
    const found = id && (await act('products.search', { query: id, limit: 1 }).catch(() => null));
    if (!found) return;
    const { products, total } = this.data;
    const line = found.products.find((/** @type {Json} */ product) => product.id === id);
    const index = products.findIndex((product) => product.id === id);
    if (line && index >= 0) return this.setData({ [`products[${index}]`]: { ...products[index], ...line } });
    const now = line
      ? [{ ...line, added: true }, ...products]
      : products.filter((product) => product.id !== id);
    this.setData({ products: now, total: total + now.length - products.length });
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

  /** One that she has added stands first here, and further down in the backend's order. */
  async onMore() {
    const { products } = this.data;
    const more = await blocking('请稍候', () => this.search(products.filter(({ added }) => !added).length));
    if (more) this.setData({ ...appended('products', products, more.products), total: more.total });
  },

  onAdd() {
    const events = { created: (/** @type {string} */ id) => (this.opened = id) };
    if (!isDoubleTap()) wx.navigateTo({ url: '/merchant/pages/new-product/index', events });
  },

  onImport() {
    if (!isDoubleTap()) wx.redirectTo({ url: '/merchant/pages/import/index' });
  },

  /** @param {UiEvent} event */
  onOpen({ currentTarget: { dataset } }) {
    if (isDoubleTap()) return;
    this.opened = this.data.products[dataset.index].id;
    wx.navigateTo({
      url: `/merchant/pages/product/index?id=${encodeURIComponent(this.opened)}`,
    });
  },
});
