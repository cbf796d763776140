// WeChat's toast, loading mask and modal.
const find = (selector) => document.querySelector(selector);
let toastTimer;

export function toast(text, durationMs = 1500) {
  Object.assign(find('#toast'), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (find('#toast').hidden = true), durationMs);
}

export function setLoading(text) {
  find('#loading').hidden = !text;
  find('#loading span').textContent = text;
}

export function modal({ title = '', content = '', confirmText = '确定', cancelText = '取消', ...options }) {
  if (confirmText.length > 4 || cancelText.length > 4) throw new Error('button text is over 4 characters');
  const dialog = find('#modal');
  const [cancel, confirm] = dialog.querySelectorAll('button');
  dialog.querySelector('h2').textContent = title;
  dialog.querySelector('p').textContent = content;
  Object.assign(cancel, { textContent: cancelText, hidden: options.showCancel === false });
  confirm.textContent = confirmText;
  confirm.style.color = options.confirmColor ?? '';
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve({ confirm: dialog.returnValue === 'confirm' });
  });
}
