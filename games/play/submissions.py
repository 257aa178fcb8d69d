"""What goes into the write path."""

from typing import NamedTuple

from accounts.callers import Caller
from games.play import store
from games.play.moves import CommandKey
from games.rules import engine
from games.rules.commands import Command, Leave, Refresh, Resign
from games.rules.state import Person
from games.rules.step import Refused, Snapshot, Step
from games.sentences import refusals


class Submission(NamedTuple):
    """A command on its way to a game. One with no command only runs the game's due timers."""

    game_id: str
    command: Command | None = None
    sender: Person | None = None
    command_id: str | None = None
    may_compete: bool = True
    # For a command that was held, and now comes back for its result: when it was due.
    was_due_at: int | None = None

    @classmethod
    def by(
        cls, caller: Caller, game_id: str, command: Command, command_id: str | None = None
    ) -> "Submission":
        return cls(game_id, command, store.person_of(caller.user), command_id, caller.may_compete)

    @property
    def key(self) -> CommandKey | None:
        if self.command_id is None or self.sender is None or self.sender.user_id is None:
            return None
        return CommandKey(self.game_id, self.command_id, self.sender.user_id)

    def seat_in(self, game: Snapshot) -> int | None:
        return game.seat_of(self.sender.user_id) if self.sender else None

    def apply(self, game: Snapshot, at: int) -> Step:
        """Put the command to the rules, which may raise `Refused`. Nothing is kept."""
        step = engine.apply(game, self.command or Refresh(), at, self.sender)
        if not self.may_compete:
            _admit_program(step)
        return step


class Waiting(NamedTuple):
    """Stands for the result of a command that is held. See `holds.py`."""

    seconds: float
    # What to submit after so long, to get the result.
    then: Submission


def _admit_program(step: Step) -> None:
    """A token without the scope `compete` may play, but not where others' standing is at stake."""
    sender, is_dealt = step.sender, step.before.board is not None
    at_stake = step.game.setup.stakes.is_competition_for(sender, is_dealt=is_dealt)
    if at_stake and not isinstance(step.command, Leave | Resign):
        raise Refused("missing_scope", refusals.compete_scope_needed())
    if sender and step.game.seat_of(sender.user_id) is not None:
        step.player.by_program = True
