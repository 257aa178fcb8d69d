"""The one write path: lock, let the rules decide, append the moves, store, commit.

Answers and broadcasts come back to the caller, so none can leave before the commit.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress
from random import SystemRandom
from typing import Final, NamedTuple

from django.db import OperationalError, connection, transaction

from accounts.callers import Caller
from config.common import clock
from config.common.outages import is_outage
from config.realtime.broadcasts import Broadcast
from games.bots import playing
from games.play import aftermath, clock_steps, eligibility, moderation, moves, store
from games.play.audiences import broadcasts_for
from games.play.messages import Result
from games.play.moves import CommandKey
from games.rules import engine, holding, lag
from games.rules.commands import Arrive, Command, Leave, Refresh, ReportLag, Resign, parse_command
from games.rules.shifting import shifted
from games.rules.state import Held, Person
from games.rules.step import Refused, Snapshot, Step, Verdict
from games.sentences import refusals

logger = logging.getLogger(__name__)

_CHANCE: Final = SystemRandom()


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


class Waiting(NamedTuple):
    """Stands for the result of a command that is held. See `games.rules.holding`."""

    seconds: float
    # What to submit after so long, to get the result.
    then: Submission


class Written(NamedTuple):
    # One for each submission, in order.
    results: list[Result | Waiting | Exception]
    broadcasts: list[Broadcast]


def write(batch: Sequence[Submission]) -> Written:
    """Commit a batch together, which costs one flush of the disk however many it holds."""
    try:
        with transaction.atomic(durable=True):
            return _Batch(batch).write()
    except Exception as error:
        if is_outage(error):
            logger.error("The database did not take %d command(s): %s", len(batch), error)
            if not connection.in_atomic_block:
                connection.close()
            return Written([OperationalError(error) for _ in batch], [])
        if len(batch) == 1:
            logger.exception("Game %s failed on %r", batch[0].game_id, batch[0].command)
            return Written([error], [])
    # One bad command must not fail its neighbours.
    alone = [write([submission]) for submission in batch]
    return Written(
        [result for written in alone for result in written.results],
        [broadcast for written in alone for broadcast in written.broadcasts],
    )


def write_in_transaction(batch: Sequence[Submission]) -> list[Step]:
    """For a caller that commits for itself, and has nobody to tell."""
    written = _Batch(batch)
    written.write()
    return [step for step, _ in written.steps]


class _Batch:
    def __init__(self, submissions: Sequence[Submission]) -> None:
        self.submissions = submissions
        self.loaded = store.load_many({each.game_id for each in submissions}, lock=True)
        self.receipts = moves.receipts({each.key for each in submissions if each.key})
        self.clock = clock.site_clock.read()
        self.now = self.clock.now_ms
        self.changed: dict[str, Snapshot] = {}
        self.steps: list[tuple[Step, CommandKey | None]] = []

    def write(self) -> Written:
        results = [self._decide(submission) for submission in self.submissions]
        moves.append(self.steps)
        changes = [(self.loaded[game_id], game) for game_id, game in self.changed.items()]
        store.save(changes)
        if ended := [game for before, game in changes if store.has_just_ended(before, game)]:
            aftermath.after_games(ended, moderation.flag(ended))
        return Written(results, [each for step, _ in self.steps for each in broadcasts_for(step)])

    def _decide(self, submission: Submission) -> Result | Waiting | Exception:
        game_id, key = submission.game_id, submission.key
        if game_id not in self.loaded:
            return store.NoSuchGameError(game_id)
        if key in self.receipts:
            is_paused = (self.changed.get(game_id) or self.loaded[game_id]).state.pause
            return self.receipts[key].during_a_pause() if is_paused else self.receipts[key]
        game = self._bring_up_to_now(self.changed.get(game_id) or self.loaded[game_id])
        if submission.command is None:
            # Stored even if nothing was due, which puts a deadline that was put off right again.
            self.changed[game_id] = game
            return Result(Verdict(), game.state.seq)
        if isinstance(submission.command, ReportLag):
            if (seat := _seat_of(game, submission)) is not None:
                self.changed[game_id] = lag.with_report(game, seat, submission.command, self.now)
            return Result(Verdict(), game.state.seq)
        if key and any(player.awaited for player in game.state.players):
            # Any command shows that its sender is here, even one that is refused.
            with suppress(Refused):
                game = self._keep(engine.apply(game, Arrive(), self.now, submission.sender), None)
        return self._take_in_turn(game, submission, submission.command)

    def _take_in_turn(
        self, game: Snapshot, submission: Submission, command: Command
    ) -> Result | Waiting:
        if submission.was_due_at:
            # Its time has come, even if this host's clock has not quite got there.
            while _find_held(game, submission):
                game = self._release_first(game, self.now)
        if (key := submission.key) in self.receipts:
            # It was held, and has just been carried out.
            return self.receipts[key]
        if waiting := self._hold(game, submission, command):
            return waiting
        if game.state.held and self._interrupts(game, submission, command):
            while game.state.held:
                game = self._release_first(game, self.now)
        # A refusal leaves no receipt, so one that an earlier batch gave is worked out again.
        at = min(self.now, submission.was_due_at or self.now)
        return self._carry_out(game, submission, command, at)

    def _carry_out(
        self,
        game: Snapshot,
        submission: Submission,
        command: Command,
        at: int,
        held: Held | None = None,
    ) -> Result:
        try:
            step = _apply(game, submission, command, at)
        except Refused as refusal:
            return Result(refusal.verdict, game.state.seq)
        if held:
            holding.count_wait(step, held)
        self._keep(step, key := submission.key)
        result = Result(step.verdict, step.state.seq).showing(step.shown)
        if key:
            self.receipts[key] = result
        return result

    def _hold(self, game: Snapshot, submission: Submission, command: Command) -> Waiting | None:
        """Only a player's own command has an id, and none is held twice."""
        if not submission.command_id or submission.was_due_at:
            return None
        if (seat := _seat_of(game, submission)) is None:
            return None
        if (held := _find_held(game, submission)) is None:
            if (due_at := holding.due_at(game, seat, command, self.now)) is None:
                return None
            held = Held(
                seat=seat,
                command=holding.stored(command),
                command_id=submission.command_id,
                may_compete=submission.may_compete,
                arrived_at=self.now,
                due_at=due_at,
            )
            self.changed[game.id] = holding.with_held(game, held)
        at = holding.release_at(game, held)
        return Waiting((at - self.now) / 1000, submission._replace(was_due_at=at))

    def _interrupts(self, game: Snapshot, submission: Submission, command: Command) -> bool:
        """Whether it ends or pauses the game. One that is refused must cut no hold short."""
        if isinstance(command, holding.INTERRUPTIONS):
            with suppress(Refused):
                state = _apply(game, submission, command, self.now).state
                return state.is_over or state.pause is not None
        return False

    def _release_first(self, game: Snapshot, at: int) -> Snapshot:
        held = game.state.held[0]
        self.changed[game.id] = game = holding.without_first(game)
        command, sender = parse_command(held.command), game.people[held.seat]
        submission = Submission(game.id, command, sender, held.command_id, held.may_compete)
        result = self._carry_out(game, submission, command, at, held)
        if key := submission.key:
            self.receipts[key] = result
        return self.changed[game.id]

    def _bring_up_to_now(self, game: Snapshot) -> Snapshot:
        if stepped := clock_steps.step_since(game.state, self.clock):
            game = self._keep(engine.apply(shifted(game, stepped), Refresh(), self.now, None), None)
        game = lag.without_lapsed(game, self.now)
        while (at := holding.next_release(game)) and at <= self.now:
            game = self._release_first(self._run_until(game, at), at)
        return self._run_until(game, self.now)

    def _run_until(self, game: Snapshot, at: int) -> Snapshot:
        for step in engine.run_clock(game, at):
            game = self._keep(step, None)
        if bots_move := playing.move_if_due(game, at):
            game = self._keep(bots_move, None)
        return game

    def _keep(self, step: Step, key: CommandKey | None) -> Snapshot:
        step.state.clock_offset = self.clock.offset
        eligibility.review(step)
        playing.react(step, _CHANCE)
        self.steps.append((step, key))
        self.changed[step.game.id] = step.game
        return step.game


def _seat_of(game: Snapshot, submission: Submission) -> int | None:
    return game.seat_of(submission.sender.user_id) if submission.sender else None


def _find_held(game: Snapshot, submission: Submission) -> Held | None:
    for held in game.state.held:
        if (held.command_id, held.seat) == (submission.command_id, _seat_of(game, submission)):
            return held
    return None


def _apply(game: Snapshot, submission: Submission, command: Command, at: int) -> Step:
    step = engine.apply(game, command, at, submission.sender)
    if not submission.may_compete:
        _admit_program(step)
    return step


def _admit_program(step: Step) -> None:
    """A token without the scope `compete` may play, but not where others' standing is at stake."""
    sender, is_dealt = step.sender, step.before.board is not None
    at_stake = step.game.setup.stakes.is_competition_for(sender, is_dealt=is_dealt)
    if at_stake and not isinstance(step.command, Leave | Resign):
        raise Refused("missing_scope", refusals.compete_scope_needed())
    if sender and step.game.seat_of(sender.user_id) is not None:
        step.player.by_program = True
