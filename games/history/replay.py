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
from games.rules.step import Event, Outcome, Snapshot, Step
from games.sentences import moves
from games.sentences.formats import paragraph
from games.sentences.parts import color_parts

# Only a script, or a timed game that was left to run, makes more.
MOST_MOVES: Final = 3000
MOST_SETS_SHOWN: Final = 24


def frames(record: Record) -> Iterator[dict[str, Any]]:
    """A frame for the deal and one for each move. Each has only what differs from the last."""
    known: dict[str, Any] = {}
    for step in islice(replay(record), MOST_MOVES + 1):
        if (board := step.game.board) is None:
            continue
        view = board.view_for_study(step.game)
        state = {
            "table": view["table"],
            "last_set": view.get("last_set") if step.rules.chain else None,
            "scores": [player.score for player in step.state.players],
        }
        # Finding the sets is slow, so it is done only when cards have been dealt or won.
        lying = (view["deck_left"], sum(player.sets for player in step.state.players))
        if lying != known.get("lying"):
            state["sets"] = list(islice(board.open_sets(step.game), MOST_SETS_SHOWN))
        flips = [{"type": "flipped", "seat": step.seat, "cards": step.shown}] if step.shown else []
        told = [each for event in (*flips, *step.events) for each in _sentences(step, event)]
        if step.rules.face_down and step.command.type == "end_turn":
            told = [moves.event(kind="turned_back", name=step.name_of(step.own_seat))]
        text = paragraph(sentences=told)
        state["parts"] = color_parts(text)
        move = {
            "at_ms": step.at_ms,
            "text": str(text),
            "wrong": step.verdict.outcome is Outcome.WRONG,
            **_cards_touched(step),
        }
        yield move | {name: value for name, value in state.items() if value != known.get(name, ())}
        known |= state | {"lying": lying}


def cards_in_play(game: Snapshot) -> list[Card]:
    """The table and, in a chain, the last set. A face-down race does not hide them here."""
    view = game.board.view_for_study(game) if game.board else {"table": ()}
    chained = view.get("last_set") or () if game.setup.rules.chain else ()
    return list(filter(None, [*view["table"], *chained]))


def _cards_touched(step: Step) -> dict[str, Any]:
    by_type = {event["type"]: event for event in step.events}
    cards: list[Card] = next(
        (by_type[kind]["cards"] for kind in ("set", "wrong", "hint", "flipped") if kind in by_type),
        [],
    )
    slot = by_type.get("flipped", {}).get("slot")
    if slot is not None and isinstance(before := step.before.board, Memory):
        cards = [step.game.setup.deck[each] for each in (*before.up, slot)]
    if step.shown and not cards and step.game.board:
        cards = list(step.game.board.turned_up_by(step.own_seat).values())
    return {"cards": cards, "slot": slot}


def _sentences(step: Step, event: Event) -> list[str]:
    name = "" if event.get("seat") is None else step.name_of(event["seat"])
    plain = moves.event(kind=event["type"], name=name)
    match event["type"]:
        case "set":
            return [moves.set_found(name=name, took_ms=event["took_ms"])]
        case "wrong":
            return [plain, step.verdict.detail, what_it_cost(step.game.wrong_cost)]
        case "timeout" if not step.rules.takes_turns:
            return [plain, what_it_cost(step.game.wrong_cost)]
        case "asked" if event["points"]:
            return [plain, what_it_cost(Cost(-event["points"]))]
        case "dealt" if event["extra"]:
            return [moves.extra_cards_dealt(cards=len(event["cards"]))]
        case "next_table":
            return [moves.next_table(number=event["number"], total=step.rules.tables)]
        case "flipped":
            return [moves.turned_up(name=name, card=card_name(event["cards"][0]))]
        case "announced":
            return [plain, step.verdict.detail or moves.announcement_right()]
    return [plain]
