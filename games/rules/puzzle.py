"""The puzzle: the cards stay, and every set among them is to be found."""

from collections.abc import Iterator
from typing import Any, Self

from games.rules import commands
from games.rules.cards import Card
from games.rules.dealing import puzzle_tables
from games.rules.explain import why_not_a_set
from games.rules.matching import find_sets, is_set
from games.rules.open_table import OpenTable
from games.rules.state import Ending
from games.rules.step import Found, Late, Refused, Snapshot, Step
from games.sentences import refusals


class Puzzle(OpenTable):
    # Which of the game's `tables` is on show, and the `seq` at which it replaced the one before.
    table_number: int = 1
    table_seq: int = 0

    @classmethod
    def deal(cls, step: Step) -> Self:
        puzzle = cls(looking_since=step.now)
        puzzle._lay(step)
        return puzzle

    def play(self, step: Step, command: commands.Command) -> None:
        match command:
            case commands.Claim(cards=cards):
                self._claim(step, cards)
            case commands.Hint():
                self.give_hint(step)
            case _:
                raise Refused("not_in_these_rules", refusals.not_in_a_puzzle(command=command.type))

    def open_sets(self, game: Snapshot) -> Iterator[tuple[Card, ...]]:
        found = [set(each.cards) for each in self._found_here(game)]
        sets = find_sets(game.setup.rules, self.cards())
        return (cards for cards in sets if set(cards) not in found)

    def view(self, game: Snapshot) -> dict[str, Any]:
        # While the game is sealed, others may still be solving the same puzzle on other cards.
        answers_shown = game.state.is_over and not game.setup.sealed
        here = self._found_here(game)
        return {
            **self.shared_view(game),
            "deck_left": 0,
            "table_number": self.table_number,
            "found": [list(found.cards) for found in here],
            "recent_sets": [found.view() for found in here],
            "missed": [list(cards) for cards in self.open_sets(game)] if answers_shown else [],
        }

    def _claim(self, step: Step, cards: tuple[Card, ...]) -> None:
        self.require_a_group(step, cards)
        if self._was_meant_for_an_earlier_table(step, set(cards)):
            raise Late("table_finished", refusals.table_finished())
        self.require_dealt(set(cards), self.table)
        for found in self._found_here(step.game):
            if set(found.cards) == set(cards):
                raise self._found_before(step, found)
        step.require_game_on()
        if not is_set(step.rules, cards):
            points = step.game.wrong_cost.points
            self.penalise(step, points, *why_not_a_set(step.rules, cards))
            self.tell_wrong(step, cards, points)
            return
        self.score_set(step, cards)
        if set(self.hinted_set) == set(cards):
            self.clear_hint()
        if len(self.found) == step.rules.sets * step.rules.tables:
            step.end(Ending.PLAYED_OUT)
        elif len(self.found) == step.rules.sets * self.table_number:
            self.table_number, self.table_seq = self.table_number + 1, step.state.seq
            step.tell("next_table", number=self.table_number)
            self._lay(step)

    def _lay(self, step: Step) -> None:
        cards = puzzle_tables(step.rules, step.game.setup.deck)[self.table_number - 1]
        self.table = list(cards)
        step.tell("dealt", cards=cards, extra=False)

    def _found_here(self, game: Snapshot) -> list[Found]:
        return self.found[(self.table_number - 1) * game.setup.rules.sets :]

    def _was_meant_for_an_earlier_table(self, step: Step, cards: set[Card]) -> bool:
        seen = step.command.seen
        if seen is not None and seen < self.table_seq:
            return True
        earlier = puzzle_tables(step.rules, step.game.setup.deck)[: self.table_number - 1]
        return not cards.issubset(self.table) and any(map(cards.issubset, earlier))

    def _found_before(self, step: Step, found: Found) -> Late:
        if found.seat == step.seat:
            return Late("already_found", refusals.you_found_it())
        plainly = refusals.somebody_found_it(name=step.name_of(found.seat))
        return Late("already_found", self.close_race(step, found) or plainly)
