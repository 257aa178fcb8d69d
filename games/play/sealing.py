"""A sealed game shows its cards only to its players and its named viewers."""

from collections.abc import Iterable

from django.db.models import QuerySet

from accounts.models import User
from config.common.commits import after_commit
from games.models import Game
from games.play.write import Submission
from games.play.writer import submit, submit_all
from games.rules.commands import Refresh, Seal


def seal(game_id: str, viewers: Iterable[User] = ()) -> None:
    Game.objects.get(id=game_id).viewers.set(viewers)
    submit(Submission(game_id, Seal(sealed=True)))


def add_viewer(games: QuerySet[Game], user: User) -> None:
    ids, seen_by = list(games.values_list("id", flat=True)), Game.viewers.through
    rows = (seen_by(game_id=game_id, user=user) for game_id in ids)
    seen_by.objects.bulk_create(rows, ignore_conflicts=True)
    _check_sockets_again(ids)


def remove_viewer(games: QuerySet[Game], user: User) -> None:
    ids = list(games.values_list("id", flat=True))
    Game.viewers.through.objects.filter(game__in=games, user=user).delete()
    _check_sockets_again(ids)


def _check_sockets_again(game_ids: list[str]) -> None:
    """A sealed game's refresh makes each of its open sockets ask again what it may see."""
    refreshes = [Submission(game_id, Refresh()) for game_id in game_ids]
    after_commit(submit_all, refreshes)


def unseal(*game_ids: str) -> None:
    """A game that is over is published by this."""
    submit_all([Submission(game_id, Seal(sealed=False)) for game_id in game_ids])
