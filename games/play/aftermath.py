"""Runs what follows from a game's end, or from a moderator's correction of it.

The steps belong to higher apps, so the settings list them, in order: `AFTER_A_GAME` and
`AFTER_A_CORRECTION`. They run in the transaction of the change, and so exactly once.
"""

import logging
from collections.abc import Collection, Sequence

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from config.common.outages import is_outage
from games import signals
from games.models import Game
from games.rules.step import Snapshot

logger = logging.getLogger(__name__)


def after_games(games: Sequence[Snapshot], flagged: Collection[str]) -> None:
    """A step that fails is logged and undone, so that it costs nobody their winning move.

    An outage is raised instead: the move is then sent again, and every step with it.
    """
    for step in settings.AFTER_A_GAME:
        _run_in_savepoint(step, games, flagged)
    for _, answer in signals.games_ended.send_robust(Game, games=games, flagged=flagged):
        if isinstance(answer, Exception) and is_outage(answer):
            raise answer


def after_correction(games: QuerySet[Game]) -> None:
    """A step that fails undoes the whole correction, and the moderator sees the error."""
    for step in settings.AFTER_A_CORRECTION:
        import_string(step)(games=games)
    signals.games_corrected.send(Game, games=games)


def _run_in_savepoint(step: str, games: Sequence[Snapshot], flagged: Collection[str]) -> None:
    try:
        with transaction.atomic():
            import_string(step)(games=games, flagged=flagged)
    except Exception as error:
        if is_outage(error):
            raise
        if len(games) == 1:
            logger.exception("%s failed on game %s", step, games[0].id)
            return
        # Games that happened to end together must not share one game's fault.
        for game in games:
            _run_in_savepoint(step, [game], flagged)
