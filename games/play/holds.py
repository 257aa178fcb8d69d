"""The write path's detour for a command that must wait for a further player's. See docs/lag.md.

Such a command is only stored in its game's state, and its sender is told when to come back for the
result. Whoever first writes the game after that time carries it out. `games.rules.holding` says
which commands wait, and for how long.
"""

from contextlib import suppress
from typing import Protocol

from games.play.messages import Result
from games.play.moves import CommandKey
from games.play.submissions import Submission, Waiting
from games.rules import holding, lag
from games.rules.commands import Command, parse_command
from games.rules.state import Held
from games.rules.step import Refused, Snapshot


class Batch(Protocol):
    """What this module needs of the one in `write.py`."""

    now: int
    changed: dict[str, Snapshot]
    receipts: dict[CommandKey, Result]

    def carry_out(
        self, game: Snapshot, submission: Submission, at: int, held: Held | None = None
    ) -> Result: ...

    def run_until(self, game: Snapshot, at: int, held_until: int = 0) -> Snapshot: ...


def release_due(batch: Batch, game: Snapshot) -> Snapshot:
    """Carry out the held commands whose time has come, each dated at that time."""
    game = lag.without_lapsed(game, batch.now)
    while (at := holding.next_release(game)) and at <= batch.now:
        # A bot whose hold would have ended sooner goes first.
        game = batch.run_until(game, at, held_until=game.state.held[0].due_at)
        game = _release_first(batch, game, at)
    if lag.is_measured(game) and (end := game.time_up_at) and end <= batch.now:
        # A bot's claim waits in its plan, and has come in time like those above.
        game = batch.run_until(game, end - 1, held_until=end + lag.longest_hold_ms(game))
    return game


def answer(
    batch: Batch, game: Snapshot, submission: Submission, command: Command
) -> Result | Waiting | None:
    """None if the command is to be carried out now, as nearly all are."""
    if submission.was_due_at:
        # Its time has come, even if this host's clock has not quite got there.
        while _find(game, submission):
            game = _release_first(batch, game, batch.now)
    if (key := submission.key) and key in batch.receipts:
        # It was held, and has just been carried out.
        return batch.receipts[key]
    if submission.was_due_at:
        # An earlier batch refused it. That leaves no receipt, so the refusal is worked out again.
        return batch.carry_out(game, submission, min(batch.now, submission.was_due_at))
    if waiting := _hold(batch, game, submission, command):
        return waiting
    if game.state.held and _interrupts(game, submission, batch.now):
        while game.state.held:
            game = _release_first(batch, game, batch.now)
        return batch.carry_out(game, submission, batch.now)
    return None


def _hold(batch: Batch, game: Snapshot, submission: Submission, command: Command) -> Waiting | None:
    # The site's own commands have no id, and never wait.
    if not submission.command_id or (seat := submission.seat_in(game)) is None:
        return None
    if (held := _find(game, submission)) is None:
        if (due_at := holding.due_at(game, seat, command, batch.now)) is None:
            return None
        held = Held(
            seat=seat,
            command=holding.stored(command),
            command_id=submission.command_id,
            may_compete=submission.may_compete,
            arrived_at=batch.now,
            due_at=due_at,
        )
        batch.changed[game.id] = holding.with_held(game, held)
    at = holding.release_at(game, held)
    return Waiting((at - batch.now) / 1000, submission._replace(was_due_at=at))


def _find(game: Snapshot, submission: Submission) -> Held | None:
    for held in game.state.held:
        if (held.command_id, held.seat) == (submission.command_id, submission.seat_in(game)):
            return held
    return None


def _interrupts(game: Snapshot, submission: Submission, now: int) -> bool:
    """Whether it ends or pauses the game. One that is refused must cut no hold short."""
    if isinstance(submission.command, holding.INTERRUPTIONS):
        with suppress(Refused):
            state = submission.apply(game, now).state
            return state.is_over or state.pause is not None
    return False


def _release_first(batch: Batch, game: Snapshot, at: int) -> Snapshot:
    held = game.state.held[0]
    batch.changed[game.id] = game = holding.without_first(game)
    command, sender = parse_command(held.command), game.people[held.seat]
    submission = Submission(game.id, command, sender, held.command_id, held.may_compete)
    result = batch.carry_out(game, submission, at, held)
    if key := submission.key:
        # Even for a refusal, in case its sender is in this batch.
        batch.receipts[key] = result
    return batch.changed[game.id]
