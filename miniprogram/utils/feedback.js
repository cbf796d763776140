const BRAND_COLOR = '#8e3446';
// A quick reply puts new buttons under her finger before the second tap of a double tap lands.
const DOUBLE_TAP_MS = 300;
// A toast shows two lines at most.
const LONGEST_TOAST = 24;

let lastTapMs = 0;

function isDoubleTap() {
  const sinceMs = Date.now() - lastTapMs;
  if (sinceMs >= 0 && sinceMs < DOUBLE_TAP_MS) return true;
  lastTapMs = Date.now();
  return false;
}

/** @param {string} text */
function tell(text) {
  if (text.length <= LONGEST_TOAST) wx.showToast({ title: text, icon: 'none', duration: 2000 });
  else wx.showModal({ content: text, showCancel: false, confirmText: '知道了', confirmColor: BRAND_COLOR });
}

/** @param {string} title @param {string} content @param {string} confirmText Four characters at most. */
async function agree(title, content, confirmText, cancelText = '取消') {
  const { confirm } = await wx.showModal({
    title,
    content,
    confirmText,
    cancelText,
    confirmColor: BRAND_COLOR,
  });
  return confirm;
}

/** What to say of a failure, ours or WeChat's; nothing if she backed out herself. @param {any} error */
function problemOf(error) {
  if (!error.errMsg) return String(error.message);
  if (/cancel/.test(error.errMsg)) return '';
  if (/not declared/.test(error.errMsg)) return '店铺还没有在隐私保护指引里声明这项功能';
  return /privacy/.test(error.errMsg) ? '同意隐私保护指引后才能使用' : '微信没能完成这一步，请再试一次';
}

/** @param {unknown} error */
function report(error) {
  const problem = problemOf(error);
  if (problem) tell(problem);
}

/** The clipboard needs her consent too, so it can fail. @param {string} data */
function copy(data) {
  wx.setClipboardData({ data, fail: report });
}

/**
 * Runs `work` behind a mask that takes no taps. After a failure, which it reports, the result is null.
 * @template T @param {string} title @param {() => Promise<T>} work
 */
async function blocking(title, work) {
  wx.showLoading({ title, mask: true });
  try {
    const result = await work();
    wx.hideLoading();
    return result;
  } catch (error) {
    // Hiding the mask hides a toast too, so it goes first.
    wx.hideLoading();
    report(error);
    return null;
  }
}

/** @type {WeakMap<object, object>} */
const newestLoad = new WeakMap();

/**
 * Fills a page's data, keeping `state` and `problem` for <page-state>. A load overtaken by a newer one is dropped.
 * @param {{data: Json, setData(data: Json): void}} page @param {() => Promise<Json>} read
 */
async function fill(page, read) {
  const load = {};
  newestLoad.set(page, load);
  if (page.data.state === 'failed') page.setData({ state: 'loading' });
  const data = await read().then(
    (loaded) => ({ ...loaded, state: 'ready' }),
    (error) => ({ state: 'failed', problem: problemOf(error) }),
  );
  if (newestLoad.get(page) === load) page.setData(data);
}

/**
 * Data that adds `more` to the list `key` without sending its old rows to the view again.
 * Rows move between pages as the list changes, so one whose `id` is listed already is left out.
 * @param {string} key @param {Json[]} old @param {Json[]} more
 */
function appended(key, old, more, id = 'id') {
  const listed = new Set(old.map((row) => row[id]));
  const fresh = more.filter((row) => !listed.has(row[id]));
  return Object.assign({}, ...fresh.map((row, index) => ({ [`${key}[${old.length + index}]`]: row })));
}

/** Shows WeChat's own consent dialog if she has not agreed yet. @returns {Promise<unknown>} */
function requireConsent() {
  return new Promise((success, fail) => wx.requirePrivacyAuthorize({ success, fail }));
}

module.exports = {
  BRAND_COLOR,
  agree,
  appended,
  blocking,
  copy,
  fill,
  isDoubleTap,
  problemOf,
  report,
  requireConsent,
  tell,
};
