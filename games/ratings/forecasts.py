"""What a rated game could do to its players' ratings, told before it is played."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.ratings import shares
from games.ratings.formula import Skill
from games.ratings.models import Rating
from games.ratings.tallies import Tallies, Tally
from games.rules.ruleset import Rules
from games.rules.step import Snapshot


class Forecast(NamedTuple):
    user_id: int
    rating: int
    expected_share: float
    # The changes for taking every set, and none.
    best: int
    worst: int

    @property
    def sentence(self) -> str:
        """For the player whose forecast it is."""
        return _(
            "You are expected to take %(share)s%% of the sets. "
            "Your rating of %(rating)s can rise by up to %(gain)s, or fall by up to %(loss)s."
        ) % {
            "share": round(100 * self.expected_share),
            "rating": self.rating,
            "gain": self.best,
            "loss": -self.worst,
        }


def forecasts(ladder: str, rules: Rules, user_ids: Sequence[int]) -> list[Forecast]:
    stored = Rating.objects.filter(ladder=ladder, user__in=user_ids)
    known = {rating.user_id: rating.skill for rating in stored}
    skills, sets = [known.get(each, Skill()) for each in user_ids], rules.most_sets

    def changes_if_each_took(taken: int) -> list[int]:
        # A player's change depends on no tally but their own.
        after = shares.rate(skills, Tallies([Tally(taken, sets)] * len(skills), sets))
        return [new.rating - old.rating for old, (new, _working) in zip(skills, after, strict=True)]

    ratings, expected = [skill.rating for skill in skills], shares.expected_shares(skills)
    best, worst = changes_if_each_took(sets), changes_if_each_took(0)
    return list(map(Forecast, user_ids, ratings, expected, best, worst))


def forecasts_of(game: Snapshot) -> list[Forecast]:
    """By seat. Empty unless the game is rated as things stand, has a rival and is not over."""
    if not game.setup.rated or game.state.is_over or len(game.people) < 2:
        return []
    user_ids = [person.user_id or 0 for person in game.people]
    return forecasts(game.setup.ruleset, game.setup.rules, user_ids)
