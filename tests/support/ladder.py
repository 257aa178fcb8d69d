"""Simulated players, and the rating models to compare on their games.

A model takes the `Skill`s at a table and the sets that each took, and returns the new `Skill`s.
"""

import random
from bisect import bisect_left, bisect_right
from statistics import correlation, fmean
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from games.ratings import formula, shares
from games.ratings.formula import POINTS_PER_MU, Skill
from games.ratings.tallies import Tallies, Tally, tally
from games.rules.ruleset import Rules
from games.rules.state import Ending, Player, State

AFTER = (3, 5, 10, 30)
SETS = 24
ELO_KS = (100, 150, 200, 250, 300, 400, 500, 600, 800)
CLASSIC = Rules()


class Crowd(NamedTuple):
    players: int = 200
    # Standard deviations of the log of the time for a set: among players, and among one's sets.
    spread: float = 0.35
    luck: float = 0.7

    def play(self, size, seed):
        """The true speeds, and rounds at random tables. The quickest takes each set."""
        chance = random.Random(seed)
        speeds = [chance.gauss(0, self.spread) for _ in range(self.players)]

        def game(table):
            takers = [
                max(table, key=lambda player: chance.gauss(speeds[player], self.luck))
                for _ in range(SETS)
            ]
            return table, [takers.count(player) for player in table]

        orders = (chance.sample(range(self.players), self.players) for _ in range(max(AFTER)))
        starts = range(0, self.players, size)
        return speeds, [[game(order[at : at + size]) for at in starts] for order in orders]


def skill_of(rating, sigma=1.5, games=50):
    """By default, a settled one."""
    return Skill(Skill().mu + (rating - 1500) / POINTS_PER_MU, sigma, games)


def places(results):
    return [1 + sum(other > own for other in results) for own in results]


def ended(players, ending=Ending.PLAYED_OUT):
    ranks = places([(not player.resigned, player.score) for player in players])
    for player, rank in zip(players, ranks, strict=True):
        player.rank = rank
    return State(changed_at=0, acted_at=0, players=players, ending=ending)


def on_shares(skills, sets):
    state = ended([Player(score=each, sets=each) for each in sets])
    return [skill for skill, _ in shares.rate(skills, tally(CLASSIC, state))]


def unprotected(skills, sets):
    """The filter alone: a narrow win costs a favourite points, and their gains are whole."""
    tallies = Tallies([Tally(each, sum(sets)) for each in sets], most_sets=0)
    return [skill for skill, _ in shares.rate(skills, tallies)]


def on_places(skills, sets):
    return formula.rate(skills, places(sets))


def on_margin(margin):
    model = BradleyTerryFull(margin=margin)

    def rate(skills, sets):
        teams = [[model.rating(skill.mu, skill.sigma)] for skill in skills]
        return [Skill(new.mu, new.sigma) for [new] in model.rate(teams, scores=list(sets))]

    return rate


def elo(k):
    def rate(skills, sets):
        odds = [10 ** (POINTS_PER_MU * skill.mu / 400) for skill in skills]
        return [
            Skill(skill.mu + k * (taken / sum(sets) - own / sum(odds)) / POINTS_PER_MU)
            for skill, taken, own in zip(skills, sets, odds, strict=True)
        ]

    return rate


def correlations(model, seasons):
    """Of the displayed ratings with the true speeds, for each of `AFTER`, over the seasons."""
    each = [list(_correlations(model, *season)) for season in seasons]
    return [fmean(column) for column in zip(*each, strict=True)]


def _correlations(model, speeds, rounds):
    skills = [Skill()] * len(speeds)
    for number, games in enumerate(rounds, 1):
        for table, sets in games:
            for player, new in zip(table, model([skills[p] for p in table], sets), strict=True):
                skills[player] = new
        if number in AFTER:
            yield correlation(_ranks(speeds), _ranks([skill.rating for skill in skills]))


def _ranks(values):
    order = sorted(values)
    return [bisect_left(order, value) + bisect_right(order, value) for value in values]


def gain_from_one_opponent(gap, games, seed):
    """Both ratings start true, and the opponent's is kept so by their other games."""
    chance, own, other = random.Random(seed), skill_of(1500 + gap), skill_of(1500)
    share = shares.expected_shares([own, other])[0]
    for _ in range(games):
        taken = sum(chance.random() < share for _ in range(SETS))
        own = on_shares([own, other], [taken, SETS - taken])[0]
    return own.rating - 1500 - gap
