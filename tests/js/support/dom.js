// As much of the DOM as the board uses. Nothing is laid out: a test gives an element its `box`.

export class Element {
  attributes = new Map();
  childNodes = [];
  parentElement = null;
  dataset = {};
  box = { left: 0, top: 0, right: 0, bottom: 0, width: 0, height: 0 };
  style = { setProperty: (name, value) => Object.assign(this.style, { [name]: value }) };
  #listeners = [];

  constructor(tag) {
    this.tag = tag;
  }

  getAttribute(name) {
    return this.attributes.get(name) ?? null;
  }

  setAttribute(name, value) {
    this.attributes.set(name, value);
  }

  removeAttribute(name) {
    this.attributes.delete(name);
  }

  set className(names) {
    this.setAttribute("class", names);
  }

  get classList() {
    const names = new Set(this.getAttribute("class")?.split(" "));
    const toggle = (name, on) => {
      names[on ? "add" : "delete"](name);
      this.className = [...names].join(" ");
    };
    return {
      toggle,
      add: (name) => toggle(name, true),
      remove: (name) => toggle(name, false),
      contains: (name) => names.has(name),
    };
  }

  get children() {
    return this.childNodes.filter((node) => node instanceof Element);
  }

  get textContent() {
    return this.childNodes.map((node) => node.textContent ?? node).join("");
  }

  set textContent(text) {
    this.replaceChildren(text);
  }

  append(...nodes) {
    this.#insert(this.childNodes.length, nodes);
  }

  after(...nodes) {
    this.parentElement.#insert(this.parentElement.childNodes.indexOf(this) + 1, nodes);
  }

  replaceChildren(...nodes) {
    this.childNodes = [];
    this.append(...nodes);
  }

  remove() {
    const parent = this.parentElement;
    parent.childNodes = parent.childNodes.filter((node) => node !== this);
  }

  #insert(at, nodes) {
    for (const node of nodes) if (node instanceof Element) node.parentElement = this;
    this.childNodes.splice(at, 0, ...nodes);
  }

  /** Takes a list of tags, classes and ids, such as "dialog, .key, #board". */
  matches(selectors) {
    return selectors.split(", ").some((each) => {
      if (!/^[.#]?[\w-]+$/.test(each)) throw new Error(`This DOM cannot match "${each}".`);
      if (each.startsWith(".")) return this.classList.contains(each.slice(1));
      return each === this.tag || each === `#${this.getAttribute("id")}`;
    });
  }

  closest(selectors) {
    return this.matches(selectors) ? this : (this.parentElement?.closest(selectors) ?? null);
  }

  querySelectorAll(selectors) {
    return this.children.flatMap((child) => [
      ...(child.matches(selectors) ? [child] : []),
      ...child.querySelectorAll(selectors),
    ]);
  }

  querySelector(selectors) {
    return this.querySelectorAll(selectors)[0] ?? null;
  }

  getBoundingClientRect() {
    return this.box;
  }

  focus() {
    document.activeElement = this;
  }

  addEventListener(type, listener) {
    this.#listeners.push({ type, listener });
  }

  /** Every event bubbles. */
  dispatchEvent(event) {
    for (const { type, listener } of this.#listeners) if (type === event.type) listener(event);
    this.parentElement?.dispatchEvent(event);
  }
}

export class Document extends Element {
  documentElement = new Element("html");
  activeElement = null;

  createElement(tag) {
    return new Element(tag);
  }

  createElementNS(_namespace, tag) {
    return new Element(tag);
  }

  getElementById(id) {
    return this.querySelector(`#${id}`);
  }
}
