// `<tercet-countdown ms="…">`: the time left, counted from the server's figure and not this clock.

import { clockTime } from "./formats.js";
import { ngettext } from "./i18n.js";

class Countdown extends HTMLElement {
  #timer = 0;

  connectedCallback() {
    const ms = Number(this.getAttribute("ms"));
    const ends = Date.now() + ms;
    const tick = () => {
      const left = Math.max(0, Math.ceil((ends - Date.now()) / 1000));
      this.textContent = inWords(left);
      if (left) return;
      clearInterval(this.#timer);
      if (ms > 0) this.dispatchEvent(new Event("time-up", { bubbles: true }));
      if (this.hasAttribute("reloads")) setTimeout(() => location.reload(), Math.random() * 3000);
    };
    this.#timer = setInterval(tick, 250);
    tick();
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }
}

/** @param {number} left In seconds. */
function inWords(left) {
  const hours = Math.floor(left / 3600);
  if (hours < 48) return clockTime(left * 1000);
  return ngettext(
    // Translators: The time that is left. “h” is the short sign for hours.
    "%(count)s day %(hours)s h",
    "%(count)s days %(hours)s h",
    Math.floor(hours / 24),
    { hours: hours % 24 },
  );
}

customElements.define("tercet-countdown", Countdown);
