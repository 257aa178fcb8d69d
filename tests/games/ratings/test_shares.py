"""The model of new games, on scores that are made up or drawn from a seed."""

import random
from statistics import fmean

import pytest
from msgspec.structs import replace

from games.ratings import shares
from games.ratings.formula import Skill
from games.ratings.tallies import Remark, tally
from games.rules.state import Ending, Player
from tests.support import ladder
from tests.support.ladder import ended, on_shares, skill_of
from tests.support.table import rules_of

LADDERS = [rules_of(slug) for slug in ("classic", "quads", "ultra", "consetration")]
CLASSIC, MEMORY = LADDERS[0], LADDERS[-1]
# For the rounding of floats, where two results are the same.
TINY = 1e-9


def rated(skills, players, ending=Ending.PLAYED_OUT, rules=CLASSIC):
    return shares.rate(skills, tally(rules, ended([replace(each) for each in players], ending)))


def changes(skills, sets):
    return [
        new.rating - old.rating for old, new in zip(skills, on_shares(skills, sets), strict=True)
    ]


class Position:
    """Any players, some way into a game."""

    def __init__(self, seed, size):
        self.chance = chance = random.Random(seed)
        self.rules = chance.choice(LADDERS)
        self.skills = [
            skill_of(chance.gauss(1500, 350), chance.uniform(1, 25 / 3), chance.randrange(30))
            for _ in range(size)
        ]
        start = [Player() for _ in range(size)]
        self.players = self.played_on(start, chance.randrange(1, self.rules.most_sets))

    @property
    def sets_left(self):
        return self.rules.most_sets - sum(each.sets for each in self.players)

    def played_on(self, players, sets, *, without=None, erring=()):
        players = [replace(each) for each in players]
        takers = [each for seat, each in enumerate(players) if seat != without]
        weights = [self.chance.random() ** 3 for _ in takers]
        for taker in self.chance.choices(takers, weights, k=sets):
            taker.sets += 1
            taker.score += self.rules.set_size if self.rules.takes_turns else 1
        for seat in erring:
            players[seat].score -= self.chance.choice([0, 1, 3, 40])
        return players

    def mu(self, seat, players, ending=Ending.PLAYED_OUT):
        return rated(self.skills, players, ending, self.rules)[seat][0].mu

    def by_score(self):
        return sorted(range(len(self.players)), key=lambda seat: self.players[seat].score)


def positions(size):
    return (Position(seed, size) for seed in range(150))


@pytest.mark.parametrize("size", range(2, 7))
def test_playing_on_however_badly_is_never_worse_than_resigning(size):
    for at in positions(size):
        seat, sets = at.by_score()[0], at.chance.randint(0, at.sets_left)
        gone = at.played_on(at.players, sets if size > 2 else 0, without=seat)
        gone[seat].resigned = True
        resigning = at.mu(seat, gone, Ending.PLAYED_OUT if size > 2 else Ending.RESIGNED)
        for without in (None, seat):
            played = at.played_on(at.players, sets, without=without, erring=range(size))
            assert at.mu(seat, played) >= resigning - TINY


@pytest.mark.parametrize("size", range(2, 7))
def test_playing_on_when_behind_is_never_worse_than_leaving(size):
    for at in positions(size):
        seat, *_, leader = at.by_score()
        sets = at.chance.randint(0, at.sets_left)
        playing = at.mu(seat, at.played_on(at.players, sets))
        if at.players[seat].score < at.players[leader].score:
            assert playing >= at.mu(seat, at.players, Ending.ABANDONED) - TINY
        assert playing >= at.mu(seat, at.played_on(at.players, sets, without=seat)) - TINY


@pytest.mark.parametrize("size", range(2, 7))
def test_the_leader_loses_nothing_when_the_others_resign(size):
    for at in positions(size):
        *others, leader = at.by_score()
        sets = at.chance.randint(0, at.sets_left)
        played = at.mu(leader, at.played_on(at.players, sets))
        gone = [replace(each, resigned=seat in others) for seat, each in enumerate(at.players)]
        assert at.mu(leader, gone, Ending.RESIGNED) >= max(played, at.skills[leader].mu) - TINY


@pytest.mark.parametrize("size", range(3, 7))
def test_one_who_resigns_takes_nothing_from_those_who_play_on(size):
    for at in positions(size):
        last, *_, leader = at.by_score()
        played = at.played_on(at.players, at.sets_left, without=last)
        gone = [replace(each, resigned=seat == last) for seat, each in enumerate(played)]
        assert at.mu(leader, gone) >= at.mu(leader, played) - TINY


@pytest.mark.parametrize("size", range(2, 7))
def test_a_win_never_lowers_a_rating_and_seats_do_not_matter(size):
    for at in positions(size):
        last, *_, leader = at.by_score()
        if at.players[last].score < at.players[leader].score:
            assert at.mu(leader, at.players) >= at.skills[leader].mu
        backwards = rated(at.skills[::-1], at.players[::-1], rules=at.rules)[::-1]
        assert backwards[leader][0].mu == pytest.approx(at.mu(leader, at.players))


def test_the_margin_of_a_win_counts_and_a_tie_of_equals_moves_nothing():
    even = [skill_of(1500)] * 2
    assert [changes(even, [sets, 24 - sets]) for sets in (12, 13, 18)] == [
        [0, 0],
        [4, -4],
        [26, -26],
    ]
    assert changes([Skill()] * 6, [4] * 6) == [0] * 6


def test_a_loser_who_does_better_than_expected_gains_and_the_winner_keeps_their_rating():
    (_, favourite), _ = rated(
        skills := [skill_of(1800), skill_of(1500)], [Player(13, 13), Player(11, 11)]
    )
    assert (favourite.expected, favourite.remarks) == (16, (Remark.WON,))
    kept, gained = changes(skills, [13, 11])
    assert kept == 0 < gained


def test_each_wrong_claim_costs_and_a_negative_score_is_the_worst_there_is():
    even = [skill_of(1500)] * 2
    after = [rated(even, [Player(score, 9), Player(15, 15)]) for score in (9, 8, 1, 0, -50)]
    own, other = ([each[seat][0].rating for each in after] for seat in (0, 1))
    assert own[0] > own[1] > own[2] > own[3] == own[4]
    assert other[3] == other[4]
    assert after[1][0][1].remarks == (Remark.PENALTIES,)
    nobody_scored = rated(even, [Player(-1, 1), Player(-3, 0)])
    assert [skill.rating for skill, _ in nobody_scored] == [1500, 1500]


def test_a_memory_game_weighs_as_its_sets_and_not_as_its_cards():
    even = [skill_of(1500)] * 2
    memory = rated(even, [Player(18, 6), Player(9, 3)], rules=MEMORY)
    assert [skill.mu for skill, _ in memory] == pytest.approx(
        [s.mu for s in on_shares(even, [6, 3])]
    )
    assert (memory[0][1].points, memory[0][1].out_of, memory[0][1].in_sets) == (18, 27, False)


def test_the_margin_narrows_with_games_but_a_rating_never_freezes():
    skills, margins = [Skill()] * 2, []
    for _ in range(200):
        skills = on_shares(skills, [12, 12])
        margins.append((skills[0].margin, skills[0].provisional))
    assert Skill().margin > margins[0][0] > margins[9][0] > margins[-1][0] > 50
    assert [provisional for _, provisional in margins[8:10]] == [True, False]


@pytest.mark.parametrize("rating", [1500, 1900])
def test_routing_ten_fresh_accounts_earns_less_than_one_good_win(rating):
    own = skill_of(rating)
    for _ in range(10):
        own = on_shares([own, Skill()], [27, 0])[0]
    assert own.rating - rating <= 5


def test_routing_a_far_weaker_account_earns_next_to_nothing():
    assert changes([skill_of(2100), skill_of(1500)], [27, 0])[0] == 0


@pytest.mark.long
@pytest.mark.parametrize("gap", [150, 300, 600])
def test_playing_weaker_people_does_not_raise_a_true_rating(gap):
    assert fmean(ladder.gain_from_one_opponent(gap, 100, seed) for seed in range(20)) < 20


@pytest.mark.long
@pytest.mark.parametrize("size", [2, 4])
def test_it_orders_players_at_least_as_well_as_elo_on_the_same_games(size):
    seasons = [ladder.Crowd().play(size, seed) for seed in range(3)]
    ours = ladder.correlations(ladder.on_shares, seasons)
    elo = max((ladder.correlations(ladder.elo(k), seasons) for k in (100, 150, 200)), key=sum)
    assert all(one >= other for one, other in zip(ours, elo, strict=True)), (ours, elo)
