// Turns a memory game's events into words and sounds.

import { FACE_DOWN } from "./card-codes.js";
import { cardName, sentencesOf } from "./card-words.js";
import { gettext, locale, ngettext } from "./i18n.js";
import { play } from "./sounds.js";
import { announce, forget, report } from "./status.js";

/** @import { Board } from "./board.js" */
/** @import { Session } from "./session.js" */

/**
 * Made from the view, so that nothing is said of a card once it is face down again.
 * @param {Session} session
 * @param {Board} board
 * @param {GameEvent[]} events
 */
export function commentOnMemory(session, board, events) {
  const { view } = session;
  const happened = (/** @type {string} */ type) => events.find((event) => event.type === type);
  const cards = (view.up ?? []).map((slot) => view.table[slot] ?? FACE_DOWN);
  const [set, flipped, timeout, announced, resigned] = [
    "set",
    "flipped",
    "timeout",
    "announced",
    "resigned",
  ].map(happened);
  const hasTheTurn = session.canPlay && session.movesFor(view.turn);
  const seat = (announced ?? resigned ?? set ?? timeout)?.seat ?? -1;
  const [mine, name] = [session.isMine(seat), session.nameOf(seat)];
  forget();
  if (view.ended_at) return report("");
  if (set && (!view.scores_hidden || session.isMine(set.seat))) announce(pileOf(session, set.seat));
  if (flipped) board.reveal(flipped.slot);

  if (announced) {
    const headline = mine
      ? // Translators: The player announced “No more sets”, but there are some.
        gettext("You announced wrongly.")
      : gettext("%(name)s announced wrongly.", { name });
    report(headline, priceOf(view.announcements?.at(-1)));
  } else if (resigned) {
    report(
      mine ? gettext("You resigned.") : gettext("%(name)s resigned.", { name }),
      whoIsNext(session),
    );
  } else if (set) {
    // Translators: The player has another turn.
    const again = hasTheTurn ? gettext("Go again.") : "";
    report(
      mine ? gettext("You took a set.") : gettext("%(name)s took a set.", { name }),
      [again, lastOf(set.cards)],
      set.cards,
    );
  } else if (view.miss) {
    report(
      gettext("A miss."),
      [...sentencesOf(view.miss, view.miss_parts), lastOf(cards)],
      board.isCramped ? cards : [],
    );
  } else if (cards.length) {
    report(nameAlone(cards.at(-1) ?? FACE_DOWN), "", cards);
  } else {
    const late = mine
      ? gettext("You ran out of time.")
      : gettext("%(name)s ran out of time.", { name });
    report(whoIsNext(session), [
      timeout ? late : "",
      hasTheTurn
        ? ngettext("Turn up %(count)s card.", "Turn up %(count)s cards.", view.rules.set_size)
        : "",
      session.isSeated ? "" : gettext("You are watching."),
    ]);
  }

  if (set) play(session.movesFor(set.seat) ? "set" : "theirs");
  else if (announced || happened("miss")) play("wrong");
  else if (flipped) play("pick");
  else if (happened("turn") && hasTheTurn && view.players.length > 1) play("start");
}

/** @param {Session} session */
function whoIsNext(session) {
  const { turn, players, miss } = session.view;
  if (typeof turn !== "number") return "";
  if (miss) return gettext("A miss.");
  // Translators: A player who is alone counts their turns.
  if (players.length === 1) return gettext("Turn %(number)s.", { number: players[0].turns ?? 0 });
  return session.isMine(turn)
    ? gettext("Your turn.")
    : gettext("%(name)s’s turn.", { name: players[turn].name });
}

/**
 * @param {Session} session
 * @param {number} seat
 */
function pileOf(session, seat) {
  const { name, score } = session.view.players[seat];
  if (session.isMine(seat)) return ngettext("You: %(count)s card.", "You: %(count)s cards.", score);
  return ngettext("%(name)s: %(count)s card.", "%(name)s: %(count)s cards.", score, { name });
}

/** @param {Partial<Announcement>} [announcement] */
const priceOf = ({ sets = 0, lost = 0 } = {}) => [
  ngettext("%(count)s set still there.", "%(count)s sets still there.", sets),
  lost
    ? ngettext(
        "It cost %(count)s card and the right to announce.",
        "It cost %(count)s cards and the right to announce.",
        lost,
      )
    : gettext("It cost the right to announce."),
];

/** @param {string[]} cards */
const lastOf = (cards) =>
  // Translators: The card that was turned up last, such as “two solid red ovals”.
  gettext("The last card: %(card)s.", { card: cardName(cards.at(-1) ?? FACE_DOWN) });

/** @param {string} code */
function nameAlone(code) {
  // Translators: A card's name as a sentence of its own. Its first letter becomes a capital.
  const sentence = gettext("%(card)s.", { card: cardName(code) });
  return sentence[0].toLocaleUpperCase(locale) + sentence.slice(1);
}
