"""The race: everybody looks at once, and a set leaves the table."""

from typing import Any, Final, Self

from msgspec import Struct

from games.rules import commands
from games.rules.cards import Card
from games.rules.explain import why_not_a_set
from games.rules.matching import has_set, is_set
from games.rules.ruleset import Rules
from games.rules.state import Ending
from games.rules.step import Board, Late, Outcome, Refused, Snapshot, Step, Timer, Verdict
from games.rules.times import iso
from games.rules.words import quoted

AGREEMENT_WAIT_MS: Final = 20_000
RECENT_SETS_SHOWN: Final = 5


class Taken(Struct, array_like=True):
    seat: int
    cards: tuple[Card, ...]
    took_ms: int


class Race(Board):
    table: list[Card | None] = []
    # How many cards have left the deck.
    dealt: int = 0
    table_changed_at: int = 0
    taken: list[Taken] = []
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
            case commands.Timeout() if step.seat is None:
                self._deal_extra(step)
            case commands.Timeout():
                self._penalise(step, "timeout", "The time to pick the cards ran out.")
                step.tell("timeout", seat=step.seat, points=-step.rules.penalty)
            case _:
                raise Refused("not_in_these_rules", f"A race has no {command.type}.")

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
        if self.asked_at is not None and not self._has_set(game.setup.rules):
            timers.append(Timer(self.asked_at + AGREEMENT_WAIT_MS, commands.Timeout()))
        return min(timers, key=lambda timer: timer.at, default=None)

    def view(self, game: Snapshot) -> dict[str, Any]:
        calling = not game.state.is_over
        return {
            "table": self.table,
            "deck_left": len(game.setup.deck) - self.dealt,
            "last_set": list(self.taken[-1].cards) if self.taken else None,
            "recent_sets": [
                {"seat": taken.seat, "cards": list(taken.cards), "took_ms": taken.took_ms}
                for taken in self.taken[-RECENT_SETS_SHOWN:]
            ],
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
                raise Refused("call_first", "Call “Set!” before you pick the cards.")
            raise Refused("not_the_caller", f"{step.name_of(self.caller)} has called.")
        if is_set(rules, cards):
            self._take(step, cards)
        else:
            reason = why_not_a_set(cards)
            self._penalise(step, "not_a_set", reason)
            step.tell("wrong", seat=step.seat, cards=cards, reason=reason, points=-rules.penalty)

    def _require_on_table(self, step: Step, cards: tuple[Card, ...]) -> None:
        size = step.rules.set_size
        if len(cards) != size or len(set(cards)) != size:
            raise Refused("bad_cards", f"A claim is {size} different cards.")
        missing = {card for card in cards if card not in self.table}
        if not missing:
            return
        # The same answer for a card still in the deck as for nonsense.
        if strangers := missing.difference(step.game.setup.deck[: self.dealt]):
            raise Refused("not_on_table", f"{quoted(min(strangers))} is not on the table.")
        taker = next(taken.seat for taken in self.taken if missing.intersection(taken.cards))
        first = "You were" if taker == step.seat else f"{step.name_of(taker)} was"
        raise Late("already_taken", f"{first} first.")

    def _take(self, step: Step, cards: tuple[Card, ...]) -> None:
        took_ms = step.now - self.table_changed_at
        self.taken.append(Taken(step.own_seat, cards, took_ms))
        step.player.score += 1
        step.player.sets += 1
        step.move_on()
        step.tell("set", seat=step.seat, cards=cards, took_ms=took_ms)
        self.table = [None if card in cards else card for card in self.table]
        self._release_call()
        self._refill(step)
        target = step.rules.target
        if target and step.player.score >= target and not step.state.is_over:
            step.end(Ending.TARGET)

    def _penalise(self, step: Step, code: str, reason: str) -> None:
        step.verdict = Verdict(Outcome.WRONG, code, reason)
        step.player.score -= step.rules.penalty
        step.player.wrong += 1
        self._release_call()

    # Calls

    def _call(self, step: Step) -> None:
        if not step.rules.call_seconds:
            raise Refused("not_in_these_rules", "There is no calling here: just pick the cards.")
        step.require_fresh_look("A set was taken just before you called.")
        if self.caller == step.seat:
            raise Refused("already_called", "You have already called.")
        if self.caller is not None:
            seen = step.command.seen
            refusal = Late if seen is not None and seen < self.call_seq else Refused
            raise refusal("already_called", f"{step.name_of(self.caller)} called first.")
        self.caller, self.call_seq = step.seat, step.state.seq
        self.call_ends_at = step.now + step.rules.call_seconds * 1000
        step.tell("called", seat=step.seat)

    def _release_call(self) -> None:
        self.caller = self.call_ends_at = None

    # Dealing

    def _ask_for_cards(self, step: Step) -> None:
        rules = step.rules
        if rules.extra_cards == "auto":
            raise Refused("not_in_these_rules", "More cards come by themselves when needed.")
        if self.dealt == len(step.game.setup.deck):
            raise Refused("deck_empty", "The deck is empty, and there is a set on the table.")
        if len(self._cards()) >= rules.table + 3 * rules.extra and self._has_set(rules):
            raise Refused("table_full", "The table is full, and there is a set on it.")
        if step.seat in self.asked:
            raise Refused("already_asked", "You have already asked for more cards.")
        price = 1 if rules.extra_cards == "paid" else 0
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
        self._lay(step, step.rules.table - len(self._cards()), extra=False)
        self._settle(step)

    def _deal_extra(self, step: Step) -> None:
        self._lay(step, step.rules.extra, extra=True)
        self._settle(step)

    def _lay(self, step: Step, count: int, *, extra: bool) -> None:
        cards = step.game.setup.deck[self.dealt : self.dealt + max(count, 0)]
        self.dealt += len(cards)
        for card in cards:
            if None in self.table:
                self.table[self.table.index(None)] = card
            else:
                self.table.append(card)
        if cards:
            step.tell("dealt", cards=cards, extra=extra)

    def _settle(self, step: Step) -> None:
        """After any change of the table: add free cards, and end the game if it is played out."""
        rules, deck = step.rules, step.game.setup.deck
        while rules.extra_cards == "auto" and self.dealt < len(deck) and not self._has_set(rules):
            self._lay(step, rules.extra, extra=True)
        while self.table and self.table[-1] is None:
            self.table.pop()
        self.table_changed_at, self.asked, self.asked_at = step.now, [], None
        if self.dealt == len(deck) and not self._has_set(rules):
            step.end(Ending.PLAYED_OUT)

    def _cards(self) -> list[Card]:
        return [card for card in self.table if card is not None]

    def _has_set(self, rules: Rules) -> bool:
        return has_set(rules, self._cards())
