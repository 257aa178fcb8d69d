// A browser's globals, with a clock, a screen and a server that the test controls.

import { mock } from "node:test";
import { Document, Element } from "./dom.js";

let now = 0;
let onResize = [];

/** Every socket that the page has opened, oldest first. */
export const sockets = [];

class WebSocket {
  static OPEN = 1;
  readyState = 0;
  sent = [];

  constructor() {
    sockets.push(this);
  }

  send(text) {
    this.sent.push(JSON.parse(text));
  }

  close() {
    this.readyState = 3;
    this.onclose?.();
  }

  /** As the server. */
  accept() {
    this.readyState = WebSocket.OPEN;
    this.onopen?.();
  }

  /** As the server. Awaiting it lets the page's promises run. */
  async say(message) {
    this.onmessage?.({ data: JSON.stringify(message) });
    for (let turn = 0; turn < 10; turn++) await null;
  }
}

const globals = {
  window: globalThis,
  document: new Document(),
  navigator: { languages: ["en-GB"] },
  location: { origin: "http://tercet.test", reload: mock.fn() },
  performance: { now: () => now },
  crypto: (await import("node:crypto")).webcrypto,
  chosen: {},
  Element,
  HTMLElement: Element,
  WebSocket,
  customElements: { define() {} },
  addEventListener() {},
  getComputedStyle: ({ style }) => ({ getPropertyValue: (name) => style[name] ?? "" }),
  BroadcastChannel: class extends Element {
    postMessage() {}
  },
  ResizeObserver: class {
    constructor(callback) {
      this.observe = () => onResize.push(callback);
    }
  },
};
// Plain assignment fails for those that Node has too.
for (const [name, value] of Object.entries(globals)) {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}

/** Starts a new page, on which time stands still, with an element for each id. */
export function openPage(...ids) {
  mock.timers.reset();
  mock.timers.enable();
  location.reload.mock.resetCalls();
  sockets.length = 0;
  onResize = [];
  globalThis.document = new Document();
  return ids.map((id) => {
    const element = new Element("div");
    element.setAttribute("id", id);
    document.append(element);
    return element;
  });
}

export function wait(ms) {
  // In small steps, so that a timer can set another.
  for (let left = ms; left > 0; left -= 10) {
    now += Math.min(left, 10);
    mock.timers.tick(Math.min(left, 10));
  }
}

export function resize(element, width, height) {
  element.box = { width, height };
  for (const callback of onResize) callback();
}

/** Returns whether the page kept the browser from its own answer to the event. */
export function fire(target, type, fields = {}) {
  let isPrevented = false;
  const preventDefault = () => {
    isPrevented = true;
  };
  target.dispatchEvent({ type, target, timeStamp: now, preventDefault, ...fields });
  return isPrevented;
}

/** A finger or the mouse's main button goes down, and up again after `ms`. */
export function tap(target, { ms = 50, ...fields } = {}) {
  fire(target, "pointerdown", { button: 0, clientX: 0, clientY: 0, ...fields });
  wait(ms);
  fire(target, "pointerup");
  fire(target, "click");
}

export const press = (code, fields = {}, target = document) =>
  fire(target, "keydown", {
    code,
    key: code.replace(/^Key|^Digit/, ""),
    shiftKey: false,
    ...fields,
  });
