"""The one write path: lock, let the rules decide, append the moves, store, commit.

Answers and broadcasts come back to the caller, so none can leave before the commit.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress
from random import SystemRandom
from typing import Final, NamedTuple

from django.db import OperationalError, connection, transaction

from config.common import clock
from config.common.outages import is_outage
from config.realtime.broadcasts import Broadcast
from games.bots import playing
from games.play import aftermath, clock_steps, eligibility, holds, moderation, moves, sql, store
from games.play.audiences import broadcasts_for, lag_news
from games.play.messages import Result
from games.play.moves import CommandKey
from games.play.submissions import Submission, Waiting
from games.rules import engine, holding, lag
from games.rules.commands import Arrive, Refresh, ReportLag
from games.rules.shifting import shifted
from games.rules.state import Held
from games.rules.step import Refused, Snapshot, Step, Verdict

__all__ = ["Submission", "Waiting", "Written", "write", "write_in_transaction"]

logger = logging.getLogger(__name__)

_CHANCE: Final = SystemRandom()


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
        *_, games, receipts = sql.fetch_each(
            *store.loading({each.game_id for each in submissions}, lock=True),
            moves.receipts_query({key for each in submissions if (key := each.key)}),
        )
        self.loaded, self.receipts = store.games_in(games), moves.receipts_in(receipts)
        self.clock = clock.site_clock.read()
        self.now = self.clock.now_ms
        self.changed: dict[str, Snapshot] = {}
        self.steps: list[tuple[Step, CommandKey | None]] = []
        self.news: list[Broadcast] = []

    def write(self) -> Written:
        results = [self._decide(submission) for submission in self.submissions]
        changes = [(self.loaded[game_id], game) for game_id, game in self.changed.items()]
        store.save(changes, after=[moves.appending(self.steps)])
        if ended := [game for before, game in changes if store.has_just_ended(before, game)]:
            aftermath.after_games(ended, moderation.flag(ended))
        updates = [each for step, _ in self.steps for each in broadcasts_for(step)]
        return Written(results, updates + self.news)

    def _decide(self, submission: Submission) -> Result | Waiting | Exception:
        game_id, command, key = submission.game_id, submission.command, submission.key
        if game_id not in self.loaded:
            return store.NoSuchGameError(game_id)
        game = self.changed.get(game_id) or self.loaded[game_id]
        if key in self.receipts:
            return self.receipts[key].during_a_pause() if game.state.pause else self.receipts[key]
        game = self._bring_up_to_now(game)
        if command is None or isinstance(command, ReportLag):
            return self._store_without_a_move(game, submission)
        game = self._note_arrival(game, submission)
        answer = holds.answer(self, game, submission, command)
        return answer or self.carry_out(game, submission, self.now)

    def _bring_up_to_now(self, game: Snapshot) -> Snapshot:
        if stepped := clock_steps.step_since(game.state, self.clock):
            game = self._keep(engine.apply(shifted(game, stepped), Refresh(), self.now, None), None)
        return self.run_until(holds.release_due(self, game), self.now)

    def run_until(self, game: Snapshot, at: int, held_until: int = 0) -> Snapshot:
        for step in engine.run_clock(game, at):
            game = self._keep(step, None)
        if bots_move := playing.move_if_due(game, at, held_until):
            game = self._keep(bots_move, None)
        return game

    def _store_without_a_move(self, game: Snapshot, submission: Submission) -> Result:
        report, seat = submission.command, submission.seat_in(game)
        if isinstance(report, ReportLag) and seat is not None:
            before, game = game, lag.with_report(game, seat, report, self.now)
            self.news += lag_news(before, game)
        # Even if nothing is new, which puts a deadline that was put off right again.
        self.changed[game.id] = game
        return Result(Verdict(), game.state.seq)

    def _note_arrival(self, game: Snapshot, submission: Submission) -> Snapshot:
        """Any command shows that its sender is here, even one that is refused."""
        if any(player.awaited for player in game.state.players) and submission.key:
            with suppress(Refused):
                return self._keep(engine.apply(game, Arrive(), self.now, submission.sender), None)
        return game

    def carry_out(
        self, game: Snapshot, submission: Submission, at: int, held: Held | None = None
    ) -> Result:
        try:
            step = submission.apply(game, at)
        except Refused as refusal:
            return Result(refusal.verdict, game.state.seq)
        if held:
            holding.count_wait(step, held)
        self._keep(step, key := submission.key)
        result = Result(step.verdict, step.state.seq).showing(step.shown)
        if key:
            self.receipts[key] = result
        return result

    def _keep(self, step: Step, key: CommandKey | None) -> Snapshot:
        step.state.clock_offset = self.clock.offset
        eligibility.review(step)
        playing.react(step, _CHANCE)
        self.steps.append((step, key))
        self.changed[step.game.id] = step.game
        return step.game
