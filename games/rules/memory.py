"""Memory, or Consetration: the whole pack lies face down, and players take turns."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Final, Self

from msgspec import Struct, structs

from games.rules import commands
from games.rules.cards import FACE_DOWN, Card
from games.rules.explain import why_a_miss, why_not_a_set
from games.rules.matching import find_sets, has_set, is_set
from games.rules.state import Ending
from games.rules.step import Board, Found, Outcome, Refused, Snapshot, Step, Timer, Verdict
from games.rules.times import iso
from games.sentences import refusals, verdicts
from games.sentences.parts import sentence_fields

LEFT_SETS_SHOWN: Final = 12


class Announcement(Struct):
    seat: int
    # What remained: legal sets, overlapping ones included, and cards.
    sets: int
    cards: int
    # What it should have cost, and what the pile could pay.
    penalty: int = 0
    lost: int = 0


class Memory(Board):
    """Slot N holds card N of the deck, so the board itself keeps no hidden card."""

    taken: list[Found] = []
    up: list[int] = []
    turn: int | None = None
    # When the clock moves the turn on.
    turn_ends_at: int | None = None
    looking_since: int = 0
    turns_begun: list[int] = []
    sets_this_turn: int = 0
    announcements: list[Announcement] = []

    @classmethod
    def deal(cls, step: Step) -> Self:
        memory = cls(turns_begun=[0] * len(step.state.players), looking_since=step.now)
        memory._begin_turn(step, 0)
        return memory

    def after_admission(self, step: Step) -> None:
        self.turns_begun.append(0)

    def play(self, step: Step, command: commands.Command) -> None:
        match command:
            case commands.Flip(slot=slot):
                self._flip(step, slot)
            case commands.EndTurn():
                self._end_turn(step)
            case commands.Announce():
                self._announce(step)
            case commands.Timeout():
                self._time_out(step)
            case _:
                raise Refused("not_in_these_rules", refusals.not_in_memory(command=command.type))

    def sets_won(self) -> list[Found]:
        return self.taken

    def open_sets(self, game: Snapshot) -> Iterator[tuple[Card, ...]]:
        return find_sets(game.setup.rules, self._remaining(game))

    def face_up(self, game: Snapshot) -> list[Card | None]:
        remaining = set(self._remaining(game))
        return [card if card in remaining else None for card in game.setup.deck]

    def search_began(self) -> int:
        return self.looking_since

    def cards_up(self, game: Snapshot, seat: int) -> tuple[Card, ...]:
        return tuple(game.setup.deck[slot] for slot in self.up)

    def after_resignation(self, step: Step) -> None:
        if self.turn == step.seat:
            self._pass_turn(step)
        self._end_if_played_out(step)

    def seat_to_move(self) -> int | None:
        return self.turn

    def timer(self, game: Snapshot) -> Timer | None:
        at = self.turn_ends_at
        return None if at is None else Timer(at, commands.Timeout(), self.turn)

    def view(self, game: Snapshot) -> dict[str, Any]:
        deck, state = game.setup.deck, game.state
        dealt, over = state.started_at is not None, state.is_over
        remaining = self._remaining(game) if dealt else []
        # While the game is sealed, others may still be playing the same deal on other cards.
        revealed = over and not game.setup.sealed
        shown = set(remaining if revealed else (deck[slot] for slot in self.up))
        gone = set(deck).difference(remaining)
        left_sets = self.open_sets(game) if revealed else ()
        return {
            "table": [
                None if card in gone else card if card in shown else FACE_DOWN
                for card in (deck if dealt else ())
            ],
            "deck_left": 0,
            "turn": None if over else self.turn,
            "turn_ends_at": None if over else iso(self.turn_ends_at),
            "sets_this_turn": self.sets_this_turn,
            "up": self.up,
            "miss": None,
            **sentence_fields(self.sentences(game)),
            "recent_sets": [found.view() for found in self.taken],
            "announcements": [structs.asdict(each) for each in self.announcements],
            "missed": [list(cards) for cards in islice(left_sets, LEFT_SETS_SHOWN)],
        }

    def sentences(self, game: Snapshot) -> dict[str, str]:
        rules, up = game.setup.rules, [game.setup.deck[slot] for slot in self.up]
        return {"miss": why_not_a_set(rules, up)[1]} if len(up) == rules.set_size else {}

    def player_view(self, game: Snapshot, seat: int) -> dict[str, Any]:
        players = game.state.players
        begun = self.turns_begun[seat] if self.turns_begun else 0
        return {
            # Alone, passing to oneself is no new turn.
            "turns": players[seat].wrong + 1 if len(players) == 1 and begun else begun,
            "may_announce": self._may_announce(seat),
            "fines": self._fines(game, seat),
        }

    # Turns

    def _flip(self, step: Step, slot: int) -> None:
        rules, deck = step.rules, step.game.setup.deck
        self._require_turn(step)
        if len(self.up) == rules.set_size:
            raise Refused("turn_over", refusals.turn_over())
        if not 0 <= slot < len(deck) or deck[slot] not in self._remaining(step.game):
            raise Refused("no_card", refusals.no_card())
        if slot in self.up:
            raise Refused("already_up", refusals.already_up())
        self.up.append(slot)
        step.tell("flipped", seat=step.seat, slot=slot, cards=[deck[slot]])
        self._wind_clock(step)
        cards = tuple(deck[each] for each in self.up)
        if len(cards) < rules.set_size:
            return
        if is_set(rules, cards):
            self._take(step, cards)
        else:
            # A result can be fetched again later, so its reason names no card's values.
            self._count_miss(step, *why_a_miss(rules, cards))
            self.turn_ends_at = step.now + rules.show_seconds * 1000
            step.tell("miss", seat=step.seat)

    def _take(self, step: Step, cards: tuple[Card, ...]) -> None:
        found = Found(step.own_seat, cards, step.now - self.looking_since)
        self.taken.append(found)
        self.up, self.looking_since = [], step.now
        self.sets_this_turn += 1
        step.player.score += len(cards)
        step.player.sets += 1
        step.move_on()
        step.tell("set", **found.view())
        self._end_if_played_out(step)

    def _end_turn(self, step: Step) -> None:
        self._require_turn(step)
        if 0 < len(self.up) < step.rules.set_size:
            raise Refused("turn_unfinished", refusals.turn_unfinished())
        self._pass_turn(step)

    def _time_out(self, step: Step) -> None:
        if len(self.up) < step.rules.set_size:
            if self.up:
                self._count_miss(step, "timeout", verdicts.turn_ran_out())
            step.tell("timeout", seat=step.seat, points=0)
        self._pass_turn(step)

    def _require_turn(self, step: Step) -> None:
        step.require_fresh_look(refusals.table_changed())
        if self.turn is not None and self.turn != step.seat:
            raise Refused("not_your_turn", refusals.not_your_turn(name=step.name_of(self.turn)))

    def _count_miss(self, step: Step, code: str, reason: str) -> None:
        step.verdict = Verdict(Outcome.WRONG, code, reason)
        step.player.wrong += 1

    def _pass_turn(self, step: Step) -> None:
        seats = step.state.seats_in_play()
        step.move_on()
        self._begin_turn(step, next((seat for seat in seats if seat > step.own_seat), seats[0]))

    def _begin_turn(self, step: Step, seat: int) -> None:
        self.up, self.turn, self.sets_this_turn = [], seat, 0
        self.turns_begun[seat] += 1
        self._wind_clock(step)
        step.tell("turn", seat=seat)

    def _wind_clock(self, step: Step) -> None:
        alone = len(step.state.players) == 1
        self.turn_ends_at = None if alone else step.now + step.rules.turn_seconds * 1000

    # The end

    def _announce(self, step: Step) -> None:
        if not self._may_announce(step.own_seat):
            raise Refused("already_announced", refusals.already_announced())
        remaining, size = self._remaining(step.game), step.rules.set_size
        sets = sum(1 for _ in find_sets(step.rules, remaining))
        penalty = size * sets + len(remaining) if sets else 0
        made = Announcement(
            step.own_seat, sets, len(remaining), penalty, min(penalty, step.player.score)
        )
        self.announcements.append(made)
        step.tell("announced", seat=step.seat)
        if not sets:
            step.player.score += len(remaining)
            step.end(Ending.ANNOUNCED)
            return
        step.player.score -= made.lost
        reason = verdicts.sets_remain(
            sets=sets, size=size, cards=len(remaining), penalty=penalty, lost=made.lost
        )
        step.verdict = Verdict(Outcome.WRONG, "sets_remain", reason)

    def _may_announce(self, seat: int) -> bool:
        return all(each.seat != seat for each in self.announcements)

    def _end_if_played_out(self, step: Step) -> None:
        """With no set left, the game still goes on while any player may announce that."""
        remaining = self._remaining(step.game)
        silenced = not any(map(self._may_announce, step.state.seats_in_play()))
        if not remaining or (silenced and not has_set(step.rules, remaining)):
            step.end(Ending.PLAYED_OUT)

    def _remaining(self, game: Snapshot) -> list[Card]:
        gone = {card for found in self.taken for card in found.cards}
        return [card for card in game.setup.deck if card not in gone]

    def _fines(self, game: Snapshot, seat: int) -> dict[str, int] | None:
        rules, players = game.setup.rules, game.state.players
        if rules.fines == "off":
            return None
        player = players[seat]
        lead = max((each.score for each in players if each.rank == 1), default=0) - player.score
        wrong = [each for each in self.announcements if each.seat == seat and each.sets]
        return {
            "in_play": player.sets if rules.fines == "success" else player.wrong,
            "behind": max(lead, 0) // rules.set_size,
            "fingers": sum(each.sets for each in wrong),
            "wafers": sum(each.cards for each in wrong),
        }
