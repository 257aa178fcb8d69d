// The little table in the settings, on which a player gives each place its key.

import { byId, element, setAttributes, setText } from "./dom.js";
import { gettext } from "./i18n.js";
import { giveKey, placeAfter, ROWS, USUAL_COLUMNS } from "./key-choice.js";
import { keyboard, STANDARD_KEYS } from "./keyboard.js";
import { preferences, setPreferences, watchPreferences } from "./preferences.js";

/** These move the focus or are half of a shortcut, so nobody means to give them to a card. */
const PASSED_ON = ["Tab", "Shift", "CapsLock", "NumLock"];

const currentKeys = () => (preferences.card_keys.length ? preferences.card_keys : STANDARD_KEYS);

export function startKeyPicture() {
  const [picture, note, reset] = ["key-picture", "key-note", "reset-keys"].map(byId);
  const buttons = STANDARD_KEYS.map((_, place) =>
    element("button", { type: "button", class: place < ROWS * USUAL_COLUMNS ? "" : "extra" }),
  );
  /** @type {number | undefined} The place that the next key press is for. */
  let waiting;

  function draw() {
    for (const [place, code] of currentKeys().entries()) {
      const key = keyboard.signOn(code);
      const [row, column] = [(place % ROWS) + 1, Math.floor(place / ROWS) + 1];
      setText(buttons[place], key);
      setAttributes(buttons[place], {
        // Translators: A place on the table, and the key of the keyboard that picks its card.
        "aria-label": gettext("Row %(row)s, column %(column)s: %(key)s", { row, column, key }),
        "aria-pressed": place === waiting,
      });
    }
    setAttributes(reset, { "aria-disabled": !preferences.card_keys.length });
  }

  /**
   * @param {number | undefined} place
   * @param {string} [news]
   */
  function waitAt(place, news = "") {
    waiting = place;
    draw();
    if (place !== undefined) buttons[place].focus();
    const prompt = gettext("Press the key for the marked place, or Esc to stop.");
    setText(note, news || (place === undefined ? "" : prompt));
  }

  for (const [place, button] of buttons.entries()) {
    button.addEventListener("click", () => waitAt(place === waiting ? undefined : place));
    button.addEventListener("blur", () => place === waiting && waitAt(undefined));
  }
  picture.addEventListener("keydown", (event) => {
    const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
    if (waiting === undefined || isShortcut || PASSED_ON.includes(event.key)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (event.key === "Escape") return waitAt(undefined);
    if (!event.shiftKey) keyboard.learn(event.code, event.key);
    const { keys, note: news } = giveKey(currentKeys(), waiting, event);
    if (keys) setPreferences({ card_keys: keys });
    waitAt(keys ? placeAfter(waiting, keys.length) : waiting, news);
  });
  // Firefox presses a button when Space comes up, even if its going down was prevented.
  picture.addEventListener("keyup", (event) => waiting === undefined || event.preventDefault());
  reset.addEventListener("click", () => {
    setPreferences({ card_keys: [] });
    waitAt(undefined, gettext("The standard keys are back."));
  });

  picture.append(...buttons);
  document.addEventListener("keyschange", draw);
  watchPreferences(draw);
}
