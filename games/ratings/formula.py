"""Works out players' new skills from their places in a game.

The model is Bradley-Terry, since ties are common in SET and Plackett-Luce gives tied winners less
than third place. It collapses in big fields, which is why a rated table has six players at most.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

from openskill.models import BradleyTerryFull

# A rating is provisional above this. Two even players who have met ten times are at about 6.2.
SETTLED_SIGMA: Final = 6.5
SETTLED_GAMES: Final = 10

_MODEL: Final = BradleyTerryFull()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def rating(self) -> int:
        """The number that people see. It ignores sigma, so that it falls only by losing."""
        return round(1500 + 30 * (self.mu - _MODEL.mu))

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
