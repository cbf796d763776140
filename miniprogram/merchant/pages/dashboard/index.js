const { blocking, fill, isDoubleTap, report } = require('../../../utils/feedback');
const { act } = require('../../actions');
const { share } = require('../../files');
const { charts } = require('./charts');

const PERIODS = [
  { value: 1, label: '今天' },
  { value: 7, label: '近7天' },
  { value: 30, label: '近30天' },
];

Page({
  data: { state: 'loading', periods: PERIODS, days: 7 },

  onShow() {
    this.load();
  },

  load() {
    return fill(this, async () => {
      const figures = await act('dashboard.get', { days: this.data.days });
      const { health, missed, latency } = figures;
      return { health, missed: missed.slice(0, 5), overBudget: latency.overBudget, charts: charts(figures) };
    });
  },

  /** @param {UiEvent} event */
  onPeriod({ detail }) {
    this.setData({ days: detail.value, state: 'loading' });
    this.load();
  },

  onMissed() {
    if (!isDoubleTap()) wx.navigateTo({ url: '/merchant/pages/missed/index' });
  },

  async onExport() {
    const file = await blocking('正在导出', () => act('tokens.export', { days: this.data.days }));
    if (file) share(file.fileName, [file.data]).catch(report);
  },
});
