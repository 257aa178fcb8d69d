"""A record as the frames that the replay's page steps through. The page needs no rules."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Final

from games.rules.cards import Card
from games.rules.costs import Cost
from games.rules.describe import what_it_cost
from games.rules.explain import card_name
from games.rules.memory import Memory
from games.rules.record import Record, replay
from games.rules.step import Event, Outcome, Step
from games.rules.view import make_view
from games.rules.words import counted

# Only a script, or a timed game that was left to run, makes more.
MOST_MOVES: Final = 3000
MOST_SETS_SHOWN: Final = 24


def frames(record: Record) -> Iterator[dict[str, Any]]:
    """A frame for the deal and one for each move. Each has only what differs from the last."""
    known: dict[str, Any] = {}
    for step in islice(replay(record), MOST_MOVES + 1):
        view = make_view(step.game, insider=True)
        state = {
            "table": view["table"],
            "last_set": view.get("last_set") if step.rules.chain else None,
            "scores": [player["score"] for player in view["players"]],
        }
        # Finding the sets is slow, so it is done only when cards have been dealt or won.
        lying = (view["deck_left"], sum(player.sets for player in step.state.players))
        if lying != known.get("lying") and step.game.board:
            state["sets"] = list(islice(step.game.board.open_sets(step.game), MOST_SETS_SHOWN))
        move = {
            "at_ms": step.at_ms,
            "text": " ".join(filter(None, (_in_words(step, event) for event in step.events))),
            "wrong": step.verdict.outcome is Outcome.WRONG,
            **_cards_touched(step),
        }
        yield move | {name: value for name, value in state.items() if value != known.get(name, ())}
        known |= state | {"lying": lying}


def _cards_touched(step: Step) -> dict[str, Any]:
    by_type = {event["type"]: event for event in step.events}
    cards: list[Card] = next(
        (by_type[kind]["cards"] for kind in ("set", "wrong", "hint", "flipped") if kind in by_type),
        [],
    )
    slot = by_type.get("flipped", {}).get("slot")
    if slot is not None and isinstance(before := step.before.board, Memory):
        cards = [step.game.setup.deck[each] for each in (*before.up, slot)]
    return {"cards": cards, "slot": slot}


def _in_words(step: Step, event: Event) -> str:
    name = "" if event.get("seat") is None else step.name_of(event["seat"])
    match event["type"]:
        case "set":
            return f"{name} found a set in {event['took_ms'] / 1000:.1f} s."
        case "wrong":
            return f"{name} claimed wrongly. {event['reason']} {what_it_cost(step.game.wrong_cost)}"
        case "timeout" if not step.rules.takes_turns:
            return f"{name} ran out of time. {what_it_cost(step.game.wrong_cost)}"
        case "asked" if event["points"]:
            return f"{name} asked for more cards. {what_it_cost(Cost(-event['points']))}"
        case "dealt" if event["extra"]:
            return f"{counted(len(event['cards']), 'extra card')} dealt."
        case "flipped":
            return f"{name} turned up {card_name(event['cards'][0])}."
        case "announced":
            return f"{name} announced that no set was left. {step.verdict.detail or 'Right!'}"
    return _PLAIN.get(event["type"], "").format(name)


_PLAIN: Final = {
    "started": "The cards are dealt.",
    "joined": "{} sat down.",
    "called": "{} called.",
    "timeout": "{} ran out of time.",
    "asked": "{} asked for more cards.",
    "hint": "{} took a hint.",
    "miss": "A miss.",
    "turn": "It is {}’s turn.",
    "resigned": "{} resigned.",
    "ended": "The game is over.",
}
