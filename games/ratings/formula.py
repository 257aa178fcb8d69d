"""A player's skill, and the model that rates a game on its places alone.

That model rated the games of release 0.1.0, and replays them still, so it must never change. New
games are rated by `shares.py`.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

from openskill.models import BradleyTerryFull

# A rating is provisional above this sigma, or with fewer games.
SETTLED_SIGMA: Final = 6.5
SETTLED_GAMES: Final = 10
POINTS_PER_MU: Final = 30

_MODEL: Final = BradleyTerryFull()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def rating(self) -> int:
        """The number that people see. It ignores sigma, so that only results move it."""
        return round(1500 + POINTS_PER_MU * (self.mu - _MODEL.mu))

    @property
    def margin(self) -> int:
        """How far off the rating may be, either way: two standard deviations."""
        return round(2 * POINTS_PER_MU * self.sigma)

    @property
    def provisional(self) -> bool:
        return self.games < SETTLED_GAMES or self.sigma > SETTLED_SIGMA


def rate(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=list(ranks))
    return [
        # Sharing first place with a far weaker player would otherwise cost a winner.
        Skill(max(new.mu, old.mu) if rank == 1 < max(ranks) else new.mu, new.sigma, old.games + 1)
        for old, [new], rank in zip(skills, rated, ranks, strict=True)
    ]
