"""Rates a game on each player's share of its score. docs/ratings.md gives the reasons.

Each set is taken to go to a player with odds of exp(strength), and each strength is known as a
Gaussian, which a game updates by one step of an extended Kalman filter.

A rebuild replays stored games through this and `tallies.py`. A change to either that moves a
figure therefore needs a new `RatingModel`.
"""

from collections.abc import Sequence
from math import exp, log, sqrt
from typing import Final, NamedTuple

from msgspec import Struct

from games.ratings.formula import POINTS_PER_MU, SETTLED_GAMES, Skill
from games.ratings.tallies import Remark, Tallies, Tally

# Somebody who is rated this much higher is expected to take two sets for the other's one.
POINTS_TO_DOUBLE: Final = 300
_MU_PER_STRENGTH: Final = POINTS_TO_DOUBLE / POINTS_PER_MU / log(2)
# How far a strength may have moved since the last game, which keeps a rating from freezing.
_DRIFT: Final = 0.025
# An opponent counts in full with half as many games as the player, or half of these.
_VETERAN_GAMES: Final = 20
# A gain that is scaled by more than this is not worth a remark.
_NOTICEABLE: Final = 0.8


class Working(Struct, frozen=True, array_like=True):
    """How a change came about. Stored as JSON: only ever add fields, at the end."""

    points: int
    out_of: int
    expected: float
    in_sets: bool
    remarks: tuple[Remark, ...] = ()


class _Strength(NamedTuple):
    """One of the players, among those at a table."""

    skill: Skill
    share: float

    @property
    def variance(self) -> float:
        return (self.skill.sigma / _MU_PER_STRENGTH) ** 2 + _DRIFT**2


def expected_shares(skills: Sequence[Skill]) -> list[float]:
    odds = [exp(skill.mu / _MU_PER_STRENGTH) for skill in skills]
    return [each / sum(odds) for each in odds]


def rate(skills: Sequence[Skill], tallies: Tallies) -> list[tuple[Skill, Working]]:
    table = list(map(_Strength, skills, expected_shares(skills)))
    return [
        _rate_seat(own, table[:seat] + table[seat + 1 :], tally, tallies)
        for seat, (own, tally) in enumerate(zip(table, tallies.seats, strict=True))
    ]


def _rate_seat(
    own: _Strength, others: list[_Strength], tally: Tally, game: Tallies
) -> tuple[Skill, Working]:
    expected = tally.out_of * own.share
    sets = tally.out_of / game.points_a_set
    trust = _trust(own, others)
    gain = trust * own.variance / _spread(own, others, sets)
    change = gain * (tally.points - expected) / game.points_a_set
    variance = own.variance * (1 - gain * sets * own.share * (1 - own.share))

    remarks = [tally.remark] if tally.remark else []
    if trust < _NOTICEABLE:
        remarks.append(Remark.NEWCOMERS)
    if change > 0:
        kept = _kept_of_a_gain(own, others, game.most_sets)
        change *= kept
        if kept < _NOTICEABLE:
            remarks.append(Remark.FAVOURITE)
    elif change < 0 and tally.won:
        change = 0
        remarks.append(Remark.WON)

    mu, sigma = own.skill.mu + change * _MU_PER_STRENGTH, sqrt(variance) * _MU_PER_STRENGTH
    working = Working(tally.points, tally.out_of, round(expected, 1), tally.in_sets, tuple(remarks))
    return Skill(mu, min(sigma, Skill().sigma), own.skill.games + 1), working


def _spread(own: _Strength, others: list[_Strength], sets: float) -> float:
    """The variance of the player's score, as a multiple of what luck alone would give it."""
    rest = sum(each.share for each in others)
    theirs = sum((each.share / rest) ** 2 * each.variance for each in others)
    return 1 + sets * own.share * rest * (own.variance + theirs)


def _trust(own: _Strength, others: list[_Strength]) -> float:
    """How much the opponents' ratings can tell. Anybody can open an account that says 1500."""
    enough = min(own.skill.games, _VETERAN_GAMES) / 2 + 1
    trusted = sum(each.share * min(1, (each.skill.games + 1) / enough) ** 2 for each in others)
    return trusted / sum(each.share for each in others)


def _kept_of_a_gain(own: _Strength, others: list[_Strength], sets: int) -> float:
    """A narrow win costs a favourite nothing, so their gains shrink to match their losses.

    For a Gaussian score that is z deviations above defeat, the losses that remain are
    exp(-z²/2) of the gains. Without this, playing weaker people would raise a rating for ever.
    It sets in over the first games, in which a rating must be free to find its level.
    """
    rival = max(each.share for each in others)
    lead = max(own.share - rival, 0)
    luck = own.share + rival - lead**2
    z_squared = sets * lead**2 / (luck * _spread(own, others, sets))
    return exp(-z_squared / 2 * min(own.skill.games / SETTLED_GAMES, 1))
