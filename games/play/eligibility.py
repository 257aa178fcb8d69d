"""Whether a game that was asked to be rated is, and if not, why not."""

from collections.abc import Iterable
from datetime import datetime
from typing import Final

from django.utils import timezone
from msgspec.structs import replace

from config.common.locks import Lock
from games.catalogue import featured
from games.models import Game
from games.rules.state import Status
from games.rules.step import Snapshot, Step
from games.rules.times import to_datetime
from games.sentences import ratings
from games.sentences.sentence import Sentence, english

MOST_PLAYERS: Final = 6
MOST_A_DAY: Final = 10


def review(step: Step) -> None:
    """Decide again after each change in the waiting room, and once more when the game ends."""
    game = step.game
    if step.before.state.status is Status.WAITING:
        judge(game)
    if game.setup.rated and game.state.is_over and (obstacle := _obstacle_at_the_end(game)):
        _set(game, obstacle)
        Game.objects.filter(id=game.id).update(party="")


def judge(game: Snapshot) -> None:
    if not game.setup.stakes.wants_rating:
        _set(game, None)
        return
    _set(game, _obstacle(game))
    if game.setup.rated and game.state.started_at is not None:
        # At once, so that a game dealt later in the same batch counts this one.
        Game.objects.filter(id=game.id).update(party=_party(game))


def _set(game: Snapshot, obstacle: Sentence | None) -> None:
    game.state.unrated = obstacle.coded if obstacle else None
    game.state.unrated_reason = english(obstacle) if obstacle else None
    if (rated := game.setup.stakes.wants_rating and obstacle is None) != game.setup.rated:
        game.setup = replace(game.setup, rated=rated)


def _obstacle(game: Snapshot) -> Sentence | None:
    is_dealt = game.state.started_at is not None
    if game.setup.rules.cooperative:
        return ratings.unrated_team()
    if game.setup.ruleset not in featured.slugs("ladders"):
        return ratings.unrated_variant()
    if game.setup.house_rules:
        return ratings.unrated_house_rules()
    if obstacle := _obstacle_in_a_seat(game):
        return obstacle
    if len(game.people) > MOST_PLAYERS:
        return ratings.unrated_crowd(most=MOST_PLAYERS)
    if len(game.people) < 2:
        return ratings.unrated_alone() if is_dealt or game.state.starts_at else None
    if is_dealt:
        Lock.RESULTS.take()
    if has_played_enough(_party(game)):
        return ratings.unrated_enough_today(most=MOST_A_DAY)
    return None


def _obstacle_in_a_seat(game: Snapshot) -> Sentence | None:
    kinds = {each.kind for each in game.people}
    if kinds - {"user"}:
        return ratings.unrated_bot() if "bot" in kinds else ratings.unrated_guest()
    if any(person.automated for person in game.people):
        return ratings.unrated_program()
    if any(player.by_program for player in game.state.players):
        return ratings.unrated_token()
    return None


def _obstacle_at_the_end(game: Snapshot) -> Sentence | None:
    if any(player.awaited for player in game.state.players):
        return ratings.unrated_no_show()
    return None if any(player.sets for player in game.state.players) else ratings.unrated_no_set()


def _party(game: Snapshot) -> str:
    user_ids = (person.user_id or 0 for person in game.people)
    return party_of(user_ids, to_datetime(game.state.changed_at))


def party_of(user_ids: Iterable[int], at: datetime) -> str:
    return f"{timezone.localdate(at)} {sorted(user_ids)}"


def has_played_enough(party: str) -> bool:
    return Game.objects.filter(party=party).exclude(party="").count() >= MOST_A_DAY
