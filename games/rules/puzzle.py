"""The puzzle: the cards stay, and every set among them is to be found."""

from collections.abc import Iterator
from typing import Any, Self

from games.rules import commands
from games.rules.cards import Card
from games.rules.explain import why_not_a_set
from games.rules.matching import find_sets, is_set
from games.rules.open_table import OpenTable
from games.rules.state import Ending
from games.rules.step import Late, Refused, Snapshot, Step
from games.sentences import refusals


class Puzzle(OpenTable):
    @classmethod
    def deal(cls, step: Step) -> Self:
        cards = step.game.setup.deck[: step.rules.table]
        step.tell("dealt", cards=cards, extra=False)
        return cls(table=list(cards), looking_since=step.now)

    def play(self, step: Step, command: commands.Command) -> None:
        match command:
            case commands.Claim(cards=cards):
                self._claim(step, cards)
            case commands.Hint():
                self.give_hint(step)
            case _:
                raise Refused("not_in_these_rules", refusals.not_in_a_puzzle(command=command.type))

    def open_sets(self, game: Snapshot) -> Iterator[tuple[Card, ...]]:
        found = [set(each.cards) for each in self.found]
        sets = find_sets(game.setup.rules, self.cards())
        return (cards for cards in sets if set(cards) not in found)

    def view(self, game: Snapshot) -> dict[str, Any]:
        # While the game is sealed, others may still be solving the same puzzle on other cards.
        answers_shown = game.state.is_over and not game.setup.sealed
        return {
            **self.shared_view(game),
            "deck_left": 0,
            "found": [list(found.cards) for found in self.found],
            "recent_sets": [found.view() for found in self.found],
            "missed": [list(cards) for cards in self.open_sets(game)] if answers_shown else [],
        }

    def _claim(self, step: Step, cards: tuple[Card, ...]) -> None:
        self.require_a_group(step, cards)
        self.require_dealt(set(cards), self.table)
        for found in self.found:
            if set(found.cards) == set(cards):
                raise _found_before(step, found.seat)
        step.require_game_on()
        if not is_set(step.rules, cards):
            points = step.game.wrong_cost.points
            self.penalise(step, points, *why_not_a_set(step.rules, cards))
            self.tell_wrong(step, cards, points)
            return
        self.score_set(step, cards)
        if set(self.hinted_set) == set(cards):
            self.clear_hint()
        if len(self.found) == step.rules.sets:
            step.end(Ending.PLAYED_OUT)


def _found_before(step: Step, finder: int) -> Late:
    if finder == step.seat:
        return Late("already_found", refusals.you_found_it())
    return Late("already_found", refusals.somebody_found_it(name=step.name_of(finder)))
