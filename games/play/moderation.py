"""Games that do not count: those played at inhuman speed, and those that a moderator voids."""

from collections.abc import Sequence
from typing import Final

from django.conf import settings
from django.db import transaction

from config.common.locks import Lock
from games.models import Game, Review
from games.play import aftermath
from games.rules.state import Setup
from games.rules.step import Snapshot

FEWEST_SETS_JUDGED: Final = 4


def too_fast(game: Snapshot) -> dict[int, float]:
    """The seats that took sets faster than people can, with their mean milliseconds for a set."""
    times = {
        seat: game.set_times(seat)
        for seat, each in enumerate(game.people)
        if each.kind != "bot" and not each.automated
    }
    # The time for which claims were held is the server's, and makes nobody look slower.
    means = {
        seat: max(0, sum(each) - game.state.players[seat].held_ms) / len(each)
        for seat, each in times.items()
        if len(each) >= _fewest_sets_judged(game.setup)
    }
    return {seat: mean for seat, mean in means.items() if mean < settings.MIN_SET_MS}


def _fewest_sets_judged(setup: Setup) -> int:
    """A few quick sets can be luck. But a ruleset that has no more than those has bests too."""
    rules = setup.rules
    if setup.house_rules:
        return FEWEST_SETS_JUDGED
    return min(FEWEST_SETS_JUDGED, rules.most_sets, rules.target or FEWEST_SETS_JUDGED)


def flag(games: Sequence[Snapshot]) -> set[str]:
    if flagged := {game.id for game in games if too_fast(game)}:
        Game.objects.filter(id__in=flagged).update(review=Review.FLAGGED)
    return flagged


@transaction.atomic
def correct(ids: Sequence[str], **changes: object) -> None:
    """Change the games' `voided` or `review`, and work out again what followed from them."""
    games = Game.objects.filter(id__in=ids)
    games.update(**changes)
    Lock.RESULTS.take()
    aftermath.after_correction(games)
