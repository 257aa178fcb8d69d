import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from tests.support.events import new_event, play_round
from tests.support.kinds import long
from tournaments.formats.by_hand import PairingError
from tournaments.formats.double_knockout import DoubleBracket
from tournaments.formats.double_layout import Layout
from tournaments.formats.stages import Awaited
from tournaments.formats.tables import Seat, results


def double(entries):
    return new_event("double_knockout", entries)


def play(event, winner_of=min, wishes=()):
    """One round. `winner_of` picks from a table's entries; None means that neither came."""
    played = []
    for table in event.pair(wishes):
        if not table.finished:
            won = winner_of(table.entries)
            seats = (Seat(e, 0, won and 1 + (e != won), e == won) for e in table.entries)
            table = table._replace(seats=tuple(seats), finished=True)
        played.append(table)
    return replace(event, knockout_rounds=[*event.knockout_rounds, played])


def play_out(event, winner_of=min):
    while len(event.contenders()) > 1:
        event = play(event, winner_of)
    return event


def nobody(entries):
    return None


def games(tables):
    return [table.entries for table in tables if table.bye is None]


def losses(event):
    return Counter(seat.entry for _, seat in results(event.knockout_rounds) if not seat.advances)


def out_of(event):
    return {entry for entry, lost in losses(event).items() if lost > 1}


def places(event):
    return {row.entry: row.rank for row in event.final_standings()}


def without(event, *entries):
    return replace(event, active=set(event.active).difference(entries))


def test_eight_entries_from_the_first_round_to_their_places():
    event = play_out(double(8))
    assert [games(tables) for tables in event.knockout_rounds] == [
        [[1, 8], [4, 5], [2, 7], [3, 6]],
        [[1, 4], [2, 3], [8, 5], [7, 6]],
        [[3, 5], [4, 6]],
        [[1, 2], [3, 4]],
        [[2, 3]],
        [[1, 2]],
    ]
    assert places(event) == {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 5, 7: 7, 8: 7}


@pytest.mark.parametrize(("second", "champion"), [(min, 1), (max, 2)])
def test_a_second_final_follows_when_the_unbeaten_player_loses(second, champion):
    event = play(play(double(2)), max)
    assert games(event.pair()) == [[2, 1]]
    event = play(event, second)
    assert (event.contenders(), places(event)) == ([champion], {champion: 1, 3 - champion: 2})


@pytest.mark.parametrize("fields", [range(2, 18), long(range(18, 65))], ids=["small", "large"])
def test_everybody_but_the_winner_loses_twice_and_nobody_waits_twice_running(fields):
    for entries in fields:
        event = play_out(double(entries), random.Random(entries).choice)
        rounds, [winner] = event.knockout_rounds, event.contenders()
        byes = sorted(table.entries[0] for table in rounds[0] if table.bye)
        assert byes == list(range(1, 2 ** (entries - 1).bit_length() - entries + 1))
        lost = losses(event)
        assert {lost[entry] for entry in event.seeds if entry != winner} == {2}
        assert event.kind.expected_rounds(None, entries, 0) - len(rounds) == 1 - lost[winner]
        waiting = [{table.entries[0] for table in tables if table.bye == 0} for tables in rounds]
        assert not any(now & then for now, then in pairwise(waiting))
        last_round = {
            seat.entry: at for at, each in enumerate(rounds) for _, seat in results([each])
        }
        last_round[winner] += 1
        assert places(event) == {
            entry: 1 + sum(other > own for other in last_round.values())
            for entry, own in last_round.items()
        }


def drawn_for(event, number):
    stages = [stage for stage in event.bracket.stages() if stage.round == number]
    return [(p.number, list(p.holders)) for stage in stages for p in stage.places if p.holders]


@pytest.mark.parametrize(
    "fields", [[*range(2, 10)] * 6, long(range(10, 65))], ids=["small", "large"]
)
def test_one_winner_despite_withdrawals_returns_absences_ties_and_corrections(fields):
    for seed, entries in enumerate(fields):
        generator, event = random.Random(seed), double(entries)
        while len(contenders := event.contenders()) > 1:
            number, paired = len(event.knockout_rounds) + 1, event.pair()
            assert number <= event.kind.expected_rounds(None, entries, 0)
            assert sorted(entry for table in paired for entry in table.entries) == contenders
            assert games(paired), "a round of byes alone"
            assert out_of(event).isdisjoint(contenders)
            assert drawn_for(event, number) == [(t.number, t.entries) for t in paired if t.bye != 0]
            before, event = event, play_round(event, paired, generator, absence=0.15)
            if generator.random() < 0.5:
                # A correction, after the bracket has been read with the first results.
                event.standings()
                stand = [
                    t if generator.random() < 0.5 else p
                    for t, p in zip(event.knockout_rounds[-1], paired, strict=True)
                ]
                event = play_round(before, stand, generator, absence=0.15)
            # Drawing it again, whoever has come or gone since, finds every table that was played.
            chance = {True: 0.95, False: 0.3}
            active = {e for e in event.seeds if generator.random() < chance[e in event.active]}
            event = replace(event, active=active)
            for at, tables in enumerate(event.knockout_rounds, start=1):
                assert drawn_for(event, at) == [(t.number, t.entries) for t in tables if t.bye != 0]
            assert event.contenders() == sorted(active.intersection(contenders) - out_of(event))
        if any(row.has_played for row in event.standings()):
            winners = [entry for entry, place in places(event).items() if place == 1]
            assert len(winners) == 1
            assert event.contenders() in ([], winners)


def test_if_neither_comes_both_have_lost_once_and_both_play_on():
    event = play(double(4), lambda pair: None if 1 in pair else min(pair))
    assert games(event.pair()) == [[1, 2], [4, 3]]
    assert play(event, max).contenders() == [2, 4]


def test_if_neither_comes_to_the_second_final_the_winners_side_decides():
    event = play(play(play(double(2), max), min), nobody)
    assert (event.contenders(), places(event)) == ([], {2: 1, 1: 2})


def test_an_event_to_which_nobody_comes_has_no_winner():
    assert set(places(play_out(double(5), nobody)).values()) == {5}


def test_a_withdrawal_keeps_the_place_that_was_certain_and_a_round_of_byes_is_left_out():
    event = without(play(play(double(4))), 3)
    assert games(event.pair()) == [[1, 2]]
    assert places(play_out(event)) == {1: 1, 2: 2, 3: 3, 4: 4}
    assert places(play_out(without(play(play(double(8))), 1)))[1] == 3


def test_pairing_by_hand_stays_within_a_side():
    event = play(double(8))
    for across in ([1, 8], [5, 2]):
        with pytest.raises(PairingError, match="same side"):
            event.pair([across])
    event = play(event, wishes=[[1, 2], [7, 8]])
    assert games(event.knockout_rounds[-1]) == [[1, 2], [4, 3], [6, 5], [7, 8]]
    with pytest.raises(PairingError, match="its turn"):
        event.pair([[1, 3]])
    assert set(losses(play_out(event)).values()) == {2}


def test_tables_to_come_say_where_their_players_come_from_and_see_through_byes():
    event = double(3)
    event = replace(event, knockout_rounds=[event.pair()])
    assert drawn_for(event, 2)[0] == (1, [1, Awaited(True, 1, 2)])
    assert drawn_for(event, 3) == [(1, [Awaited(False, 2, 1), Awaited(False, 1, 2)])]


class StraightDown(Layout):
    def drop_row(self, stage, row):
        return row


def rematches(entries, events):
    """How many games before the finals repeat a pair, by their round."""
    found = Counter()
    for seed in range(events):
        rounds = play_out(double(entries), random.Random(seed).choice).knockout_rounds
        met = set()
        for number, tables in enumerate(rounds[: 2 * (entries - 1).bit_length() - 1], start=1):
            pairs = set(map(frozenset, games(tables)))
            found.update(number for _ in pairs & met)
            met |= pairs
    return found


@pytest.mark.long
@pytest.mark.parametrize(("entries", "clear_until", "share"), [(16, 4, 0.5), (64, 7, 0.1)])
def test_the_crossed_drop_has_fewer_and_later_rematches(entries, clear_until, share, monkeypatch):
    crossed = rematches(entries, 15)
    monkeypatch.setattr(DoubleBracket, "layout_type", StraightDown)
    straight = rematches(entries, 15)
    assert min(straight) == 3
    assert min(crossed) > clear_until
    assert crossed.total() < share * straight.total()
