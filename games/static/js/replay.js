// The replay's page. The server has turned the record into frames, so no rules are needed here.

import { Board } from "./board.js";
import { FACE_DOWN } from "./card-codes.js";
import { inThemeWords } from "./card-words.js";
import { cardRow } from "./cards.js";
import { byId, element, redraw, setText } from "./dom.js";
import { clockTime } from "./formats.js";
import { gettext, isRightToLeft, ngettext, numeral, pgettext } from "./i18n.js";
import { withShownNames } from "./names.js";
import { seatChip } from "./seat-colors.js";

/** How long a move's cards stay marked while the replay plays. */
const MARKED_MS = 900;

/** @type {PageNames & {game: View, frames: Frame[], deck: string[], address: string, most_sets: number}} */
const start = JSON.parse(byId("start").textContent ?? "");
const { rules, players } = withShownNames(start.game, start);
/** @type {Frame[]} */
const frames = [];
for (const changes of start.frames) frames.push({ ...frames.at(-1), ...changes });
const last = frames.length - 1;

const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
const [scrub, showSets] = [input("scrub"), input("show-sets")];
const [board, lastSet] = ["board", "last-set"].map((id) => new Board(byId(id), () => []));
board.mayCloseGaps = false;

const asked = Number.parseInt(new URLSearchParams(location.search).get("move") ?? "", 10);
let move = Math.max(0, Math.min(last, asked || 0));
/** Whether the table is as the move left it, and not as its player saw it. */
let settled = false;
/** @type {number | null} */
let chosenSet = null;
/** @type {number | null} The game's time, while it plays. */
let playingAt = null;

function show() {
  const frame = frames[move];
  const seen = frame.cards.length && !settled ? frames[move - 1] : frame;
  const sets = showSets.checked ? seen.sets : [];
  // Unasked, a set is marked only where it cannot be taken for the player's own pick.
  const marked = chosenSet ?? (settled || !frame.cards.length ? 0 : -1);
  const selected = new Set(settled ? [] : frame.cards);
  const table = seen.table.map((card, slot) => {
    // The frames of a face-down race have every face, since a slot's card changes.
    if (rules.face_down && card) return showSets.checked || selected.has(card) ? card : FACE_DOWN;
    return card === FACE_DOWN && (showSets.checked || slot === frame.slot)
      ? start.deck[slot]
      : card;
  });
  board.show(table, rules.table ?? rules.pack_size, rules.pack);
  if (rules.chain) lastSet.show(seen.last_set ?? [], rules.set_size, rules.pack);
  for (const each of [board, lastSet])
    each.mark({ enabled: false, selected, pending: new Set(), hinted: sets[marked] });
  document.querySelector(".replay")?.classList.toggle("was-wrong", frame.wrong);
  setText(byId("said"), inThemeWords(frame.text, frame.parts));
  scrub.value = String(move);
  showPosition();
  showScores(frame);
  listSets(sets, marked);
}

function showPosition() {
  const time = clockTime(playingAt ?? frames[move].at_ms);
  setText(
    byId("position"),

    // Translators: The move that a replay has reached, and the game's time.
    gettext("%(move)s of %(total)s · %(time)s", { move, total: last, time }),
  );
  setText(
    byId("play"),
    playingAt === null ? pgettext("start a replay", "Play") : pgettext("stop a replay", "Pause"),
  );
  input("shared-link").value = `${start.address}?move=${move}`;
}

/** @param {Frame} frame */
function showScores({ scores }) {
  redraw(byId("scores"), scores, () =>
    scores.map((score, seat) =>
      element(
        "li",
        {},
        seatChip(players[seat]),
        element("bdi", {}, players[seat].name),
        element("strong", {}, numeral(score)),
      ),
    ),
  );
}

/**
 * @param {string[][]} sets
 * @param {number} marked
 */
function listSets(sets, marked) {
  byId("sets-panel").hidden = !showSets.checked;
  setText(byId("sets-title"), setsTitle(sets.length));
  redraw(byId("sets"), sets, () =>
    sets.map((cards, index) => {
      const button = element("button", {}, cardRow(cards));
      button.addEventListener("click", () => {
        chosenSet = index;
        show();
      });
      return button;
    }),
  );
  for (const [index, button] of [...byId("sets").children].entries())
    button.setAttribute("aria-pressed", String(index === marked));
}

/** @param {number} count */
function setsTitle(count) {
  const mayBeMore = count === start.most_sets;
  if (rules.sets)
    return mayBeMore
      ? ngettext("%(count)s set or more left to find", "%(count)s sets or more left to find", count)
      : ngettext("%(count)s set left to find", "%(count)s sets left to find", count);
  return mayBeMore
    ? ngettext("%(count)s set or more on this table", "%(count)s sets or more on this table", count)
    : ngettext("%(count)s set on this table", "%(count)s sets on this table", count);
}

/** @param {number} wanted Stops there. */
function goTo(wanted) {
  move = Math.max(0, Math.min(last, wanted));
  [playingAt, settled, chosenSet] = [null, false, null];
  show();
}

function playOrPause() {
  if (playingAt !== null) return goTo(move);
  if (move === last) goTo(0);
  playingAt = frames[move].at_ms;
  showPosition();
}

let lastTick = performance.now();
setInterval(() => {
  const passed = performance.now() - lastTick;
  lastTick += passed;
  if (playingAt === null) return;
  const speed = Number(input("speed").value);
  playingAt += passed * speed;
  const before = [move, settled].join();
  while (move < last && frames[move + 1].at_ms <= playingAt) move++;
  if (move === last) return goTo(last);
  settled = playingAt > frames[move].at_ms + MARKED_MS * Math.sqrt(speed);
  if (before === [move, settled].join()) return showPosition();
  chosenSet = null;
  show();
}, 50);

scrub.max = String(last);
scrub.addEventListener("input", () => goTo(scrub.valueAsNumber));
showSets.addEventListener("change", show);
// After a click, Space is still for playing. From the keyboard, the focus stays.
showSets.parentElement?.addEventListener("pointerup", () => setTimeout(() => showSets.blur()));
byId("back").addEventListener("click", () => goTo(move - 1));
byId("forward").addEventListener("click", () => goTo(move + 1));
byId("play").addEventListener("click", playOrPause);
byId("chain").hidden = !rules.chain;
document.addEventListener("palettechange", show);
document.addEventListener("keydown", (event) => {
  if (!(event.target instanceof Element) || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target.closest("dialog, select, .board, input:not([type=checkbox])")) return;
  const right = isRightToLeft ? -1 : 1;
  const wanted = { ArrowLeft: move - right, ArrowRight: move + right, Home: 0, End: last }[
    event.key
  ];
  if (wanted !== undefined) goTo(wanted);
  else if (event.code === "Space" && !event.target.closest("a, button, input")) playOrPause();
  else return;
  event.preventDefault();
});
show();
