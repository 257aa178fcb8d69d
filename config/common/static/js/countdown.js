// `<tercet-countdown ms="…">`: the time left, counted from the server's figure and not this clock.

class Countdown extends HTMLElement {
  #timer = 0;

  connectedCallback() {
    const ends = Date.now() + Number(this.getAttribute("ms"));
    const tick = () => {
      const left = Math.max(0, Math.ceil((ends - Date.now()) / 1000));
      this.textContent = inWords(left);
      if (left) return;
      clearInterval(this.#timer);
      if (this.hasAttribute("reloads")) setTimeout(() => location.reload(), Math.random() * 3000);
    };
    this.#timer = setInterval(tick, 250);
    tick();
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }
}

/** @param {number} seconds */
function inWords(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  if (hours >= 48) return `${Math.floor(hours / 24)} days ${hours % 24} h`;
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

customElements.define("tercet-countdown", Countdown);
