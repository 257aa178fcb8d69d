"""Whether a game that was asked to be rated is, and if not, why not."""

from typing import Final

from django.utils import timezone
from msgspec.structs import replace

from config.common.locks import Lock
from games.catalogue import featured
from games.models import Game
from games.rules.state import Status
from games.rules.step import Snapshot, Step
from games.rules.times import to_datetime

MOST_PLAYERS: Final = 6
MOST_A_DAY: Final = 10


def review(step: Step) -> None:
    """The answer follows every change in the room, and is fixed by the deal."""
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


def _set(game: Snapshot, obstacle: str | None) -> None:
    game.state.unrated_reason = obstacle
    if (rated := game.setup.stakes.wants_rating and obstacle is None) != game.setup.rated:
        game.setup = replace(game.setup, rated=rated)


def _obstacle(game: Snapshot) -> str | None:
    is_dealt, kinds = game.state.started_at is not None, {each.kind for each in game.people}
    if game.setup.ruleset not in featured.slugs("ladders"):
        return "This variant has no rating."
    if game.setup.house_rules:
        return "It has house rules."
    if kinds - {"user"}:
        guest = "A guest has a seat, and all need an account."
        return "Games with a bot are not rated." if "bot" in kinds else guest
    if any(player.by_program for player in game.state.players):
        return "Somebody joined with a token that may not compete."
    if len(game.people) > MOST_PLAYERS:
        return f"It has more than {MOST_PLAYERS} players."
    if len(game.people) < 2:
        return "It takes two players." if is_dealt or game.state.starts_at else None
    if is_dealt:
        Lock.RESULTS.take()
    if Game.objects.filter(party=_party(game)).exclude(party="").count() >= MOST_A_DAY:
        return f"These players have had their {MOST_A_DAY} rated games together for today."
    return None


def _obstacle_at_the_end(game: Snapshot) -> str | None:
    if any(player.awaited for player in game.state.players):
        return "A player did not come."
    return None if any(player.sets for player in game.state.players) else "Nobody took a set."


def _party(game: Snapshot) -> str:
    today = timezone.localdate(to_datetime(game.state.changed_at))
    return f"{today} {sorted(person.user_id or 0 for person in game.people)}"
