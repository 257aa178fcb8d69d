// Scrolls the projector page's long lists by themselves, a screen at a time.

import { all } from "./dom.js";

const SCREEN_SECONDS = 8;
let step = 0;

setInterval(() => {
  step += 1;
  for (const list of all(".rolls")) {
    const tops = stopsIn(list);
    list.scrollTo({ top: tops[step % tops.length], behavior: "smooth" });
  }
}, SCREEN_SECONDS * 1000);

/**
 * Where a list comes to rest. A bracket comes in screens, and each of those is begun at its top.
 * @param {HTMLElement} list
 */
function stopsIn(list) {
  const screens = /** @type {HTMLElement[]} */ ([...list.querySelectorAll(".screen")]);
  if (!screens.length) return stopsBetween(0, list.scrollHeight, list.clientHeight);
  return screens.flatMap((each) =>
    stopsBetween(each.offsetTop - screens[0].offsetTop, each.offsetHeight, list.clientHeight),
  );
}

/**
 * @param {number} top
 * @param {number} height
 * @param {number} shown How much of it is seen at once.
 */
function stopsBetween(top, height, shown) {
  const stride = shown * 0.9;
  const length = 1 + Math.max(0, Math.ceil((height - shown - 1) / stride));
  return Array.from(
    { length },
    (_, at) => top + Math.min(at * stride, Math.max(0, height - shown)),
  );
}
