"""A race with `face_down`: each player turns up cards that nobody else sees."""

from typing import Any, Final

from games.rules import commands
from games.rules.cards import FACE_DOWN, Card
from games.rules.explain import why_not_a_set
from games.rules.matching import is_set
from games.rules.race import Race
from games.rules.step import Outcome, Refused, Snapshot, Step, Verdict
from games.sentences import refusals

# A flip is free and is a move, so only this bounds a record. The seats share it equally.
MOST_FLIPS: Final = 20_000


class BlindRace(Race):
    """No event names a card that lies on the table, or a slot that somebody has turned up."""

    # By seat, the slots that it has up, in order. A miss stays up until the seat's next move.
    up: dict[int, list[int]] = {}
    flips: dict[int, int] = {}

    def play(self, step: Step, command: commands.Command) -> None:
        match command:
            case commands.Flip(slot=slot):
                self._flip(step, slot)
            case commands.EndTurn():
                self._turn_back(step)
            case commands.MoreCards() | commands.Timeout():
                super().play(step, command)
            case _:
                # Whatever its cards are, or a claim would tell which of them lie on the table.
                step.require_game_on()
                raise Refused("not_in_these_rules", refusals.not_face_down(command=command.type))

    def after_resignation(self, step: Step) -> None:
        self.up.pop(step.own_seat, None)
        super().after_resignation(step)

    def turned_up_by(self, seat: int) -> dict[int, Card]:
        return {slot: card for slot in self.up.get(seat, ()) if (card := self.table[slot])}

    def view(self, game: Snapshot) -> dict[str, Any]:
        # While the game is sealed, others may still be playing the same deal on other cards.
        if game.state.is_over and not game.setup.sealed:
            return super().view(game)
        return super().view(game) | {"table": [card and FACE_DOWN for card in self.table]}

    def view_for_study(self, game: Snapshot) -> dict[str, Any]:
        return super().view(game)

    def player_view(self, game: Snapshot, seat: int) -> dict[str, Any]:
        flips = {"flips": self.flips.get(seat, 0), "flips_left": self._flips_left(game, seat)}
        return super().player_view(game, seat) | flips

    def _flip(self, step: Step, slot: int) -> None:
        seat, size = step.own_seat, step.rules.set_size
        step.require_fresh_look(refusals.table_changed())
        if not 0 <= slot < len(self.table) or (card := self.table[slot]) is None:
            raise Refused("no_card", refusals.no_card())
        earlier = self.up.get(seat, [])
        if len(earlier) == size:
            earlier = []
        if slot in earlier:
            raise Refused("already_up", refusals.already_up())
        if not self._flips_left(step.game, seat):
            raise Refused("no_flips_left", refusals.no_flips_left())
        self.flips[seat] = self.flips.get(seat, 0) + 1
        self.up[seat] = [*earlier, slot]
        step.shown = (card,)
        if len(self.up[seat]) == size:
            self._judge(step)

    def _judge(self, step: Step) -> None:
        slots, cards = zip(*self.turned_up_by(step.own_seat).items(), strict=True)
        if not is_set(step.rules, cards):
            step.verdict = Verdict(Outcome.WRONG, *why_not_a_set(step.rules, cards))
            step.tell("miss", seat=step.seat)
            return
        # Whoever had one of these cards up starts afresh, since their attempt has come to nothing.
        self.up = {seat: own for seat, own in self.up.items() if set(own).isdisjoint(slots)}
        self._take(step, cards)
        # Views do not show which cards were replaced, and players must know what to forget.
        next(event for event in step.events if event["type"] == "set")["slots"] = slots

    def _turn_back(self, step: Step) -> None:
        if not self.up.pop(step.own_seat, None):
            raise Refused("no_change", refusals.nothing_up())

    def _tell_dealt(self, step: Step, cards: tuple[Card, ...], *, extra: bool) -> None:
        super()._tell_dealt(step, (FACE_DOWN,) * len(cards), extra=extra)

    def _flips_left(self, game: Snapshot, seat: int) -> int:
        """Somebody who joins late gets a share of no more than what the others have left."""
        own = MOST_FLIPS // len(game.state.players) - self.flips.get(seat, 0)
        return max(0, min(own, MOST_FLIPS - sum(self.flips.values())))
