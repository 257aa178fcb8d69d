"""The race: everybody looks at once, and a set leaves the table."""

import math
from collections.abc import Iterator
from typing import Any, Final, Self

from games.rules import commands, lag
from games.rules.cards import Card
from games.rules.costs import PRICE_OF_MORE_CARDS
from games.rules.explain import why_not_a_set
from games.rules.matching import cards_until_a_set, find_sets, is_set
from games.rules.open_table import OpenTable
from games.rules.ruleset import Rules
from games.rules.shuffling import shuffled
from games.rules.state import Ending
from games.rules.step import Found, Late, Refused, Snapshot, Step, Timer
from games.rules.times import iso
from games.sentences import refusals, verdicts

AGREEMENT_WAIT_MS: Final = 20_000
RECENT_SETS_SHOWN: Final = 5


class Race(OpenTable):
    # How many cards have left the deck, and how many had when the last set was taken.
    dealt: int = 0
    dealt_at_last_set: int = 0
    # Whether the table has no set. Kept, since searching is the slowest part of a move.
    stuck: bool = False
    caller: int | None = None
    call_ends_at: int | None = None
    call_seq: int = 0
    # Who has asked for more cards, and when the first of them did.
    asked: list[int] = []
    asked_at: int | None = None

    @classmethod
    def deal(cls, step: Step) -> Self:
        race = cls()
        race._refill(step)
        return race

    def play(self, step: Step, command: commands.Command) -> None:
        match command:
            case commands.Claim(cards=cards):
                self._claim(step, cards)
            case commands.Call():
                self._call(step)
            case commands.MoreCards():
                self._ask_for_cards(step)
            case commands.Hint():
                self.give_hint(step)
            case commands.Timeout() if step.seat is None:
                self._deal_extra(step)
            case commands.Timeout():
                self._penalise(step, "timeout", verdicts.call_ran_out())
                step.tell("timeout", seat=step.seat, points=-step.game.wrong_cost.points)
            case _:
                raise Refused("not_in_these_rules", refusals.not_in_a_race(command=command.type))

    def open_sets(self, game: Snapshot) -> Iterator[tuple[Card, ...]]:
        return find_sets(game.setup.rules, self.cards(), self._chain_cards(game.setup.rules))

    def after_resignation(self, step: Step) -> None:
        if self.caller == step.seat:
            self._release_call()
        self.asked = [seat for seat in self.asked if seat != step.seat]
        if not self.asked:
            self.asked_at = None
        self._deal_if_agreed(step)

    def timer(self, game: Snapshot) -> Timer | None:
        timers = []
        if self.call_ends_at is not None:
            timers.append(Timer(self.call_ends_at, commands.Timeout(), self.caller))
        if self.asked_at is not None and self.stuck:
            timers.append(Timer(self.asked_at + AGREEMENT_WAIT_MS, commands.Timeout()))
        return min(timers, key=lambda timer: timer.at, default=None)

    def view(self, game: Snapshot) -> dict[str, Any]:
        calling = not game.state.is_over
        return {
            **self.shared_view(game),
            "deck_left": len(game.setup.deck) - self.dealt,
            "last_set": list(self.found[-1].cards) if self.found else None,
            "recent_sets": [found.view() for found in self.found[-RECENT_SETS_SHOWN:]],
            "caller": self.caller if calling else None,
            "call_ends_at": iso(self.call_ends_at) if calling else None,
            "asked": self.asked,
        }

    # Claims

    def _claim(self, step: Step, cards: tuple[Card, ...]) -> None:
        rules = step.rules
        self._require_on_table(step, cards)
        step.require_game_on()
        if rules.call_seconds and self.caller != step.seat:
            if self.caller is None:
                raise Refused("call_first", refusals.call_first())
            name = step.name_of(self.caller)
            raise Refused("not_the_caller", refusals.somebody_called(name=name))
        if not is_set(rules, cards):
            self._penalise(step, *why_not_a_set(rules, cards))
        elif _follows(rules, cards, self._chain_cards(rules)):
            self._take(step, cards)
            return
        else:
            self._break_chain(step, cards)
        self.tell_wrong(step, cards, step.game.wrong_cost.points)

    def _require_on_table(self, step: Step, cards: tuple[Card, ...]) -> None:
        self.require_a_group(step, cards)
        missing = set(cards).difference(self.table, self._chain_cards(step.rules))
        if not missing:
            return
        self.require_dealt(missing, step.game.setup.deck[: self.dealt])
        taken = next(each for each in reversed(self.found) if missing & set(each.cards))
        raise self._lost_race(step, taken)

    def _lost_race(self, step: Step, taken: Found) -> Late:
        if taken.seat == step.seat:
            return Late("already_taken", refusals.you_were_first())
        plainly = refusals.somebody_was_first(name=step.name_of(taken.seat))
        return Late("already_taken", self.close_race(step, taken) or plainly)

    def _chain_cards(self, rules: Rules, back: int = 1) -> tuple[Card, ...]:
        """In a chain, the last set taken, or with `back=2` the one before it. Otherwise empty."""
        return self.found[-back].cards if rules.chain and len(self.found) >= back else ()

    def _break_chain(self, step: Step, cards: tuple[Card, ...]) -> None:
        rules = step.rules
        was_there = set(cards).issubset(step.game.setup.deck[: self.dealt_at_last_set])
        if was_there and _follows(rules, cards, self._chain_cards(rules, back=2)):
            raise self._lost_race(step, self.found[-1])
        used = len(set(cards).intersection(self._chain_cards(rules)))
        self._penalise(step, "broken_chain", verdicts.broken_chain(needed=rules.chain, used=used))

    def _take(self, step: Step, cards: tuple[Card, ...]) -> None:
        self.score_set(step, cards)
        self.table = [None if card in cards else card for card in self.table]
        self.dealt_at_last_set = self.dealt
        self.clear_hint()
        self._release_call()
        self._refill(step)
        target = step.rules.target
        score = step.game.team_score if step.rules.cooperative else step.player.score
        if target and score >= target and not step.state.is_over:
            step.end(Ending.TARGET)
        if step.rules.shuffle and not step.state.is_over:
            self.table = shuffled(self.table, len(self.found))
            step.tell("shuffled")

    def _penalise(self, step: Step, code: str, reason: str) -> None:
        self.penalise(step, step.game.wrong_cost.points, code, reason)
        self._release_call()

    # Calls

    def _call(self, step: Step) -> None:
        if not step.rules.call_seconds:
            raise Refused("not_in_these_rules", refusals.no_calling())
        step.require_fresh_look(refusals.set_taken_before_call())
        if self.caller == step.seat:
            raise Refused("already_called", refusals.you_called())
        if self.caller is not None:
            seen = step.command.seen
            refusal = Late if seen is not None and seen < self.call_seq else Refused
            raise refusal("already_called", self._lost_call(step, step.name_of(self.caller)))
        self.caller, self.call_seq = step.seat, step.state.seq
        self.call_ends_at = step.now + step.rules.call_seconds * 1000
        step.tell("called", seat=step.seat)

    def _lost_call(self, step: Step, name: str) -> str:
        called_at = self.call_ends_at and self.call_ends_at - step.rules.call_seconds * 1000
        if margin := lag.margin_ms(step.game, called_at, step.now):
            return refusals.somebody_was_quicker(name=name, by_ms=margin)
        return refusals.somebody_called_first(name=name)

    def _release_call(self) -> None:
        self.caller = self.call_ends_at = None

    # Dealing

    def _ask_for_cards(self, step: Step) -> None:
        rules = step.rules
        if rules.extra_cards == "auto":
            raise Refused("not_in_these_rules", refusals.cards_come_unasked())
        if self.dealt == len(step.game.setup.deck):
            raise Refused("deck_empty", refusals.deck_empty())
        if not self.stuck and len(self.cards()) >= full_table(rules):
            raise Refused("table_full", refusals.table_full())
        if step.seat in self.asked:
            raise Refused("already_asked", refusals.already_asked())
        price = PRICE_OF_MORE_CARDS if rules.extra_cards == "paid" else 0
        step.tell("asked", seat=step.seat, points=-price)
        if price:
            step.player.score -= price
            self._deal_extra(step)
        else:
            self.asked.append(step.own_seat)
            self.asked_at = step.now if self.asked_at is None else self.asked_at
            self._deal_if_agreed(step)

    def _deal_if_agreed(self, step: Step) -> None:
        if set(self.asked).issuperset(step.state.seats_in_play()):
            self._deal_extra(step)

    def _refill(self, step: Step) -> None:
        self._lay(step, step.rules.table - len(self.cards()), extra=False)
        self._settle(step)

    def _deal_extra(self, step: Step) -> None:
        self._lay(step, step.rules.extra, extra=True)
        self._settle(step)

    def _lay(self, step: Step, count: int, *, extra: bool) -> None:
        cards = self._upcoming(step)[: max(count, 0)]
        self.dealt += len(cards)
        for card in cards:
            if None in self.table:
                self.table[self.table.index(None)] = card
            else:
                self.table.append(card)
        if cards:
            self._tell_dealt(step, cards, extra=extra)

    def _tell_dealt(self, step: Step, cards: tuple[Card, ...], *, extra: bool) -> None:
        step.tell("dealt", cards=cards, extra=extra)

    def _settle(self, step: Step) -> None:
        """After any change of the table: add free cards, and end the game if it is played out."""
        rules = step.rules
        cards = self.cards()
        free = self._upcoming(step) if rules.extra_cards == "auto" else ()
        needed = cards_until_a_set(rules, [*cards, *free], self._chain_cards(rules))
        missing = needed - len(cards) if needed else len(free)
        self._lay(step, math.ceil(missing / rules.extra) * rules.extra, extra=True)
        self.stuck = needed is None
        while self.table and self.table[-1] is None:
            self.table.pop()
        self.looking_since, self.asked, self.asked_at = step.now, [], None
        if self.stuck and not self._upcoming(step):
            played_out = self.dealt == len(step.game.setup.deck)
            step.end(Ending.PLAYED_OUT if played_out else Ending.TABLE_FULL)

    def _upcoming(self, step: Step) -> tuple[Card, ...]:
        """The cards of the deck for which the table still has room."""
        room = step.rules.largest_table - len(self.cards())
        return step.game.setup.deck[self.dealt : self.dealt + room]


def full_table(rules: Rules) -> int:
    """With so many cards and a set among them, nobody may ask for more."""
    return min(rules.table + 3 * rules.extra, rules.largest_table)


def _follows(rules: Rules, cards: tuple[Card, ...], last_set: tuple[Card, ...]) -> bool:
    return not last_set or len(set(cards).intersection(last_set)) == rules.chain
