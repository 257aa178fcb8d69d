// Helpers for the DOM. Text only ever goes in as text.

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** @param {string} selector */
export function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string | false | null | undefined)} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  setAttributes(made, attributes);
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * @param {Element} target
 * @param {Record<string, string | number | boolean | null>} attributes Null removes one.
 */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) target.removeAttribute(name);
    else target.setAttribute(name, String(value));
  }
}

/**
 * Leaves equal text alone, so that a screen reader does not say it again.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @type {(one: unknown, other: unknown) => boolean} Whether they hold the same data. */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Redraws a list only when its data has changed, which keeps focus and scrolling where they are.
 * @param {Element} target
 * @param {unknown} data
 * @param {() => Node[]} draw
 */
export function redraw(target, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(target) === key) return;
  drawnFrom.set(target, key);
  target.replaceChildren(...draw());
}

/** @param {string} text Left out where the screen is small. */
export const long = (text) => element("span", { class: "long" }, text);

/** @param {string} text A small screen leaves out what it has in square brackets. */
export const shortenable = (text) =>
  text.split(/\[(.*?)\]/).map((piece, index) => (index % 2 ? long(piece) : piece));
