// The dashboard's figures, as bars.

const MOST_DAY_LABELS = 4;

/** Anything above zero stays visible. @param {number} part @param {number} whole */
const percent = (part, whole) => (part ? Math.min(100, Math.max(2, (100 * part) / whole)) : 0);

/** @param {number} count */
const short = (count) => (count < 10000 ? String(count) : `${(count / 10000).toFixed(1)}万`);

/** @param {number | null} ms */
function duration(ms) {
  if (ms === null) return '—';
  return ms < 1000 ? `${Math.round(ms)} 毫秒` : `${(ms / 1000).toFixed(1)} 秒`;
}

/** @param {{label: string, count: number}[]} rows @param {string} unit */
function ranked(rows, unit) {
  const most = Math.max(...rows.map(({ count }) => count));
  return rows.map(({ label, count }) => ({
    label,
    text: short(count) + unit,
    percent: percent(count, most),
  }));
}

/** @param {Json[]} daily */
function dayColumns(daily) {
  const most = Math.max(...daily.map(({ conversations }) => conversations));
  const few = daily.length <= 7;
  const every = few ? 1 : Math.ceil(daily.length / MOST_DAY_LABELS);
  return daily.map(({ day, conversations, ordered }, index) => ({
    day,
    label: (daily.length - 1 - index) % every ? '' : day.slice(5).split('-').map(Number).join('/'),
    text: conversations && (few || conversations === most) ? short(conversations) : '',
    percent: percent(conversations, most),
    orderedPercent: percent(ordered, conversations),
  }));
}

/** @param {Json} latency */
function speedBars(latency) {
  const percentiles = { p50Ms: '一半的回复', p95Ms: '95% 的回复', p99Ms: '99% 的回复' };
  return Object.entries(percentiles).map(([key, label]) => ({
    label,
    text: latency[key] === null ? '—' : `${duration(latency[key])}内`,
    percent: percent(latency[key], latency.budgetMs),
    warning: latency[key] > latency.budgetMs,
  }));
}

/** @param {Json} figures The reply of dashboard.get. */
function charts({ funnel, latency, daily, unmet, tokens, turns }) {
  return {
    headlines: [
      { label: '对话', text: short(funnel[0].count) },
      { label: '轮次', text: short(turns) },
      { label: '下单', text: short(funnel[funnel.length - 1].count) },
    ],
    funnel: funnel.map((/** @type {Json} */ { label, count, share }) => ({
      label,
      text: share === null ? '—' : `${short(count)} · ${Math.round(100 * share)}%`,
      percent: percent(share, 1),
    })),
    days: dayColumns(daily),
    speed: speedBars(latency),
    unmet: ranked(
      unmet.map((/** @type {Json} */ { need, count }) => ({ label: need, count })),
      '次',
    ),
    tokens: ranked(
      tokens.map((/** @type {Json} */ row) => ({
        label: `${row.day.slice(5)} ${row.model}，${row.calls}次`,
        count: row.tokens,
      })),
      '',
    ),
  };
}

module.exports = { charts };
