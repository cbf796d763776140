// The page stack and the navigation bar.
const MOST_PAGES = 10;

class EventChannel {
  constructor(listeners = {}) {
    this.listeners = listeners;
  }

  emit(name, value) {
    this.listeners[name]?.(value);
  }
}

export class Router {
  constructor(app, space, backend) {
    Object.assign(this, { app, space, backend, stack: [] });
    document.querySelector('#back').addEventListener('click', () => this.back(1));
  }

  pages() {
    return this.stack.map(({ page }) => page);
  }

  open(url, { events, closing = 0 } = {}) {
    const { pathname, search } = new URL(url, location.origin);
    const route = pathname.slice(1);
    const unit = this.app.units.find(({ name, config }) => name === route && !config.component);
    if (!unit) throw new Error(`page "${route}" is not found`);
    if (this.stack.length - closing === MOST_PAGES) throw new Error('webview count limit exceed');
    if (!closing) this.stack.at(-1)?.page.onHide?.();
    for (let left = closing; left > 0; left -= 1) this.close();

    const frame = document.createElement('section');
    const style = Object.assign(document.createElement('style'), { textContent: unit.style });
    const placeholder = document.createElement('div');
    frame.append(style, placeholder);
    document.querySelector('#pages').append(frame);
    const root = this.backend.createRoot('page', this.space, route);
    const page = Object.assign(root.get(), { route, getOpenerEventChannel: () => new EventChannel(events) });
    const title = unit.config.navigationBarTitleText ?? this.app.config.window.navigationBarTitleText;
    this.stack.push({ root, page, frame, style, title });
    root.attach(frame, placeholder);
    frame.addEventListener('scroll', () => {
      if (frame.scrollHeight - frame.scrollTop - frame.clientHeight < 50) page.onReachBottom?.();
    });
    this.draw();
    // As on a phone, the query's values arrive still encoded.
    const pairs = search.slice(1).split('&').filter(Boolean);
    page.onLoad?.(Object.fromEntries(pairs.map((pair) => pair.split('='))));
    page.onShow?.();
    page.onReady?.();
  }

  back(delta) {
    for (let left = delta; left > 0 && this.stack.length > 1; left -= 1) this.close();
    this.draw();
    this.stack.at(-1).page.onShow?.();
  }

  close() {
    const { root, page, frame } = this.stack.pop();
    page.onUnload?.();
    root.release();
    frame.remove();
  }

  setTitle(title) {
    this.stack.at(-1).title = title;
    this.draw();
  }

  draw() {
    const top = this.stack.at(-1);
    for (const { frame, style } of this.stack) frame.hidden = style.disabled = frame !== top.frame;
    document.querySelector('#title').textContent = top.title;
    document.querySelector('#back').hidden = this.stack.length === 1;
  }
}
