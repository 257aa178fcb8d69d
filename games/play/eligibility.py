"""Whether a game that was asked to be rated is, and if not, why not."""

import json
from collections import Counter
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from itertools import combinations
from typing import Final

from django.db.models import Q
from django.utils import timezone
from msgspec.structs import replace

from config.common.locks import Lock
from games.catalogue import featured
from games.models import Game
from games.rules.state import Ending, Status
from games.rules.step import Snapshot, Step
from games.rules.times import to_datetime
from games.sentences import ratings
from games.sentences.sentence import Sentence, english

MOST_PLAYERS: Final = 6
# For any two people, whoever else is at their table.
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
    return daily_limit(_user_ids(game), to_datetime(game.state.changed_at))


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
    if any(player.sets for player in game.state.players) or _was_given_up_from_behind(game):
        return None
    return ratings.unrated_no_set()


def _was_given_up_from_behind(game: Snapshot) -> bool:
    """Resigning before the first set must be no way out of wrong claims."""
    players = game.state.players
    best = max((player.score for player in players), default=0)
    is_behind = any(player.resigned and player.score < best for player in players)
    return is_behind and game.state.ending is Ending.RESIGNED


def _user_ids(game: Snapshot) -> list[int]:
    return [person.user_id or 0 for person in game.people]


def _party(game: Snapshot) -> str:
    return party_of(_user_ids(game), to_datetime(game.state.changed_at))


def party_of(user_ids: Iterable[int], at: datetime) -> str:
    return f"{timezone.localdate(at)} {sorted(user_ids)}"


def daily_limit(user_ids: Collection[int], at: datetime) -> Sentence | None:
    """The obstacle, if any two of these people have had that day's rated games together."""
    met: Counter[tuple[int, int]] = Counter()
    for party in _parties_that_may_have(user_ids, at):
        met.update(combinations([each for each in party if each in user_ids], 2))
    if max(met.values(), default=0) < MOST_A_DAY:
        return None
    if len(user_ids) > 2:
        return ratings.unrated_pair_enough_today(most=MOST_A_DAY)
    return ratings.unrated_enough_today(most=MOST_A_DAY)


def _parties_that_may_have(user_ids: Collection[int], at: datetime) -> list[list[int]]:
    day = timezone.localdate(at)
    # A range, and the term of the partial index, so that only that day's entries are read.
    games = Game.objects.filter(party__gt=str(day), party__lt=str(day + timedelta(1)))
    anybody = Q(*(Q(party__contains=each) for each in user_ids), _connector=Q.OR)
    parties = games.exclude(party="").filter(anybody).values_list("party", flat=True)
    return [json.loads(party.partition(" ")[2]) for party in parties]
