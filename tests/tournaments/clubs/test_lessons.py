import io
import json
import re
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Scope, User
from accounts.social import notices, presence
from games.models import Game, Ruleset
from games.play import connections
from games.play.write import Submission
from games.play.writer import submit_all
from games.rules.verify import verify
from tests.support.cards import first_non_set, sets_in
from tests.support.classes import a_class
from tests.support.clients import text_of
from tests.support.inprocess import browser, caller, solo
from tests.support.table import rules_of
from tournaments.clubs.lessons import running
from tournaments.clubs.lessons.seating import fit_in, table_sizes
from tournaments.clubs.models import Lesson
from tournaments.clubs.tasks import end_forgotten_lessons

NAMES = {f"otter-{letter}": f"Child {letter.upper()}. Quill" for letter in "abcde"}
A, B, C, D, E = NAMES


class Room:
    """A class, its teacher at the API and in a browser, and the clock."""

    def __init__(self, clock):
        self.clock, self.club = clock, a_class(NAMES)
        self.teacher, self.page = caller("teacher"), f"/clubs/{self.club.id}/lesson/"
        self.api = f"clubs/{self.club.id}/lessons/"

    def come(self, *names):
        ids = User.objects.filter(username__in=names).values_list("pk", flat=True)
        presence.publish(frozenset(ids))

    def start(self, pupils=(A, B, C, D), **fields):
        plan = {"ruleset": "classic", "table_size": 2, "pupils": pupils and list(pupils)}
        response = self.teacher.post(self.api, plan | fields)
        assert response.status_code == 201, response.content
        self.path = f"{self.api}{response.json()['id']}/"
        return response.json()["games"]

    def wait(self, seconds=5):
        self.clock.shift(seconds)
        games = Game.objects.exclude(deadline=None).values_list("id", flat=True)
        submit_all(list(map(Submission, games)))

    def do(self, action, **body):
        return self.teacher.post(f"{self.path}{action}/", body).json()

    def live(self):
        return self.teacher.get(f"{self.path}live/").json()

    def seated(self):
        return [[seat["username"] for seat in table["seats"]] for table in self.live()["tables"]]

    def statuses(self):
        return [table["status"] for table in self.live()["tables"]]


@pytest.fixture
def room(db, clock):
    yield Room(clock)
    presence.publish(frozenset())
    connections._census.publish((set(), set()))


def test_nobody_is_left_alone_by_a_remainder():
    for pupils in range(2, 40):
        for wanted in range(1, 8):
            sizes = table_sizes(pupils, wanted, rules_of())
            assert sum(sizes) == pupils
            assert min(wanted, 2) <= min(sizes) <= max(sizes) <= min(sizes) + 1
            assert max(sizes) <= wanted + (wanted == 2)


@pytest.mark.parametrize(
    ("sizes", "late", "rules", "joined", "left"),
    [
        ((3, 2), 1, {}, "b", 0),
        ((3, 3), 1, {}, "a", 0),
        ((3, 2), 2, {}, "ba", 0),
        ((3, 2), 7, {}, "b", 6),
        ((4, 4), 1, {}, "", 1),
        ((4, 4), 1, {"min_players": 2}, "a", 0),
        ((3, 3), 1, {"max_players": 3}, "", 1),
    ],
)
def test_latecomers_fill_tables_of_three_and_do_not_crowd_them(sizes, late, rules, joined, left):
    joining, others = fit_in(dict(zip("ab", sizes, strict=True)), range(late), 3, rules_of(**rules))
    assert ("".join(joining.values()), len(others)) == (joined, left)


def test_those_who_are_here_are_seated_once_and_called_to_their_tables(room):
    plan = {"ruleset": "classic", "table_size": 2}
    assert room.teacher.post(room.api, plan).json()["code"] == "nobody_here"
    room.come(A, B, C, "teacher")
    here = room.teacher.get(f"clubs/{room.club.id}/attendance/").json()["pupils"]
    assert [each["online"] for each in here] == [True, True, True, False, False]

    [game] = room.start(pupils=None)
    assert sorted(room.seated()[0]) == [A, B, C]
    assert room.teacher.post(room.api, plan).json()["code"] == "lesson_running"
    pupil = caller(A)
    assert [(each.kind, each.fields["game"]) for each in notices.read_for(pupil.id)] == [
        ("game", game)
    ]
    view = pupil.view(game)
    assert (view["lesson"], view["rematch"], view["private"]) == (True, False, True)
    assert caller("stranger").get(f"games/{game}/").status_code == 404

    # A child who is slow to come forfeits nothing.
    room.wait()
    room.wait(600)
    pupil.take_sets(game)
    assert not any(player["resigned"] for player in pupil.view(game)["players"])

    room.come(A, B, C)
    [following] = room.do("rounds", **plan, after=1)["games"]
    assert room.do("rounds", **plan, after=1)["code"] == "round_started"
    assert [each.fields["game"] for each in notices.read_for(pupil.id)] == [following]
    assert room.live()["sets"] == 1
    assert [each["round"] for each in room.teacher.get(room.api).json()["results"]] == [2]


@pytest.mark.parametrize(
    ("fields", "at_fault"),
    [
        ({"pupils": ["teacher"]}, "pupils"),
        ({"tables": [[A, B], [B, C]]}, "tables"),
        ({"handicaps": {A: 31}}, "handicaps"),
        ({"ruleset": "solitaire"}, "table_size"),
        ({"ruleset": "consetration", "pupils": [A]}, "tables"),
        ({"rules": {"table": 1}}, "table"),
    ],
)
def test_a_plan_that_cannot_work_names_its_fault(room, fields, at_fault):
    plan = {"ruleset": "classic", "table_size": 2, "pupils": [A, B]}
    assert list(room.teacher.post(room.api, plan | fields).json()["fields"]) == [at_fault]
    assert not Game.objects.exists()


def test_only_its_teachers_run_or_see_a_lesson(room):
    room.start()
    for who, status in ((caller(A), 403), (caller("stranger"), 404)):
        assert who.post(f"{room.path}pause/").status_code == status
        assert who.get(f"{room.path}live/").status_code == status
        assert who.get(f"{room.path}tables/1/").status_code == status
    assert caller("teacher", [Scope.READ]).post(f"{room.path}stop/").status_code == 403
    assert room.statuses() == ["starting"] * 2


def test_pause_latecomer_and_a_kind_end(room):
    game, _ = room.start(tables=[[A, B], [C, D]])
    room.do("pause")
    assert room.statuses() == ["paused"] * 2
    pupil = caller(A)
    assert pupil.send(game, "resume")["code"] == "held"
    room.do("latecomers", pupils=[E], table=1)
    assert room.do("latecomers", pupils=[E])["code"] == "already_seated"
    assert room.seated() == [[A, B, E], [C, D]]

    room.do("resume")
    room.wait(20)
    caller(E).take_sets(game)
    room.do("stop")
    view = pupil.view(game)
    assert (view["status"], view["ending"]) == ("finished", "stopped")
    verify(pupil.record(game))
    assert User.objects.get(username=E).results.get().sets == 1
    assert notices.read_for(pupil.id) == []
    assert room.do("end")["ended_at"]
    assert room.do("resume")["code"] == "lesson_over"


def test_where_each_plays_alone_a_latecomer_does_too_and_shares_the_pause(room):
    room.start([A], ruleset="solitaire", table_size=1)
    room.do("pause")
    room.do("latecomers", pupils=[B])
    assert (room.seated(), room.statuses()) == ([[A], [B]], ["paused"] * 2)
    room.do("stop")
    assert room.do("latecomers", pupils=[C])["code"] == "round_over"


def test_after_an_early_start_one_press_seats_the_rest(room):
    room.start([A])
    room.come(*NAMES)
    teacher = browser("teacher")
    assert "Seat all who are here" in text_of(teacher.get(room.page))
    teacher.post(f"{room.page}act/", {"lesson": Lesson.objects.get().pk, "do": "seat"})
    assert sorted(map(len, room.seated())) == [2, 3]
    assert room.do("latecomers")["code"] == "already_seated"


def test_a_latecomer_who_fits_nowhere_is_refused(room):
    room.start([A, B], ruleset="consetration", rules={"max_players": 2})
    for table in (None, 1, 2):
        assert room.do("latecomers", pupils=[C], table=table)["code"] == "no_room"
    room.do("latecomers", pupils=[C, D])
    assert room.seated()[1] == [C, D]


def test_a_lesson_that_has_had_all_its_rounds_names_their_limit(room, monkeypatch):
    monkeypatch.setattr(running, "MOST_ROUNDS", 1)
    room.start([A], table_size=1)
    refusal = room.do("rounds", ruleset="classic", table_size=1, pupils=[A], after=1)
    assert (refusal["code"], "rounds is 1." in refusal["detail"]) == ("too_many_rounds", True)


def test_a_class_too_large_for_one_step_is_steered_whole(room, monkeypatch):
    monkeypatch.setattr(running, "AT_ONCE", 2)
    room.start([A], table_size=1)
    room.do("latecomers", pupils=list(NAMES))
    for action, status in {"pause": "paused", "resume": "playing", "stop": "over"}.items():
        room.do(action)
        assert room.statuses() == [status] * 5


@pytest.mark.long
def test_every_built_in_game_can_be_a_lesson(room):
    teacher = browser("teacher")
    for ruleset in Ruleset.objects.filter(built_in=True):
        chosen = {"ruleset": ruleset.slug, "table_size": min(2, ruleset.rules.max_players)}
        chosen |= {"seating": "strength", "gentle": True, "hide_scores": True, "even_out": True}
        room.come(A, B)
        assert teacher.post(room.page, chosen).status_code == 302, ruleset.slug
        room.path = f"{room.api}{Lesson.objects.latest('id').pk}/"
        room.do("pause")
        assert "code" not in room.do("latecomers", pupils=[C]), ruleset.slug
        assert set(room.statuses()) == {"paused"}
        text_of(teacher.get(f"{room.page}projector/1/", follow=True))
        assert room.do("end")["ended_at"]
    assert not Game.objects.exclude(deadline=None).exists()


def test_the_total_keeps_the_sets_of_a_table_that_lay_idle(room):
    [game] = room.start([A, B])
    room.wait()
    caller(A).take_sets(game, 2)
    room.wait(16 * 60)
    assert room.teacher.view(game)["status"] == "abandoned"
    second = room.do("rounds", ruleset="tiny", table_size=2, pupils=[A, B], after=1)
    assert room.live()["sets"] == 2
    assert room.teacher.all(room.api) == [second]


def test_what_a_lesson_stores_is_in_a_pupils_download_and_goes_with_them(room):
    room.start([A, B], handicaps={A: 3, B: 5})
    room.do("stop")
    [game] = room.start([A, B], handicaps={A: 4, B: 6})
    download = b"".join(browser(A).get("/accounts/data/").streaming_content)
    stored = json.loads(ZipFile(io.BytesIO(download)).read("lessons.json"))
    assert stored["chosen_by_the_teacher"] == {"table": None, "handicap": 4}
    assert [each["game"] for each in stored["tables"]][1:] == [game]
    room.teacher.request("DELETE", f"clubs/{room.club.id}/members/{A}/")
    assert [list(each.handicaps.values()) for each in Lesson.objects.order_by("id")] == [[], [6]]


def test_tables_and_handicaps_go_by_recent_games(room):
    for name, seconds in {A: 9, B: 90, C: 10, D: 100}.items():
        solo(room.clock, caller(name), seconds)
    room.start(seating="strength", even_out=True)
    assert list(map(set, room.seated())) == [{A, C}, {B, D}]

    plan = {"ruleset": "classic", "table_size": 2, "tables": [[A, B], [C, D]], "even_out": True}
    room.do("rounds", **plan, handicaps={C: 2}, after=1)
    (quick, slow), by_hand = ([s["handicap"] for s in t["seats"]] for t in room.live()["tables"])
    assert quick > 10
    assert (slow, by_hand) == (0, [2, 0])


def test_a_pupil_with_no_table_is_told_to_wait_while_the_lesson_lasts(room):
    def waiting():
        return [name for name in (A, C) if "Wait for your" in text_of(browser(name).get("/"))]

    room.start([A, B])
    assert waiting() == [C]
    room.do("stop")
    assert waiting() == [A, C]
    room.do("end")
    assert waiting() == []


def test_a_new_class_is_offered_the_same_first_game_everywhere(room):
    assert 'name="ruleset" value="beginner"' in text_of(browser(A).get("/"))
    for page in room.page, f"/clubs/{room.club.id}/events/new/":
        assert '<option value="beginner" selected>' in text_of(browser("teacher").get(page))


def test_a_pupil_is_not_told_that_a_challenge_is_public(room):
    page = text_of(browser(A).get(f"/users/{B}/challenge/"))
    assert "A challenge is open" in page
    assert "anybody can watch" not in page


def test_the_teacher_sees_who_needs_help(room):
    [game] = room.start(None, tables=[list(NAMES)])
    pupils = {name: caller(name) for name in (A, B, C, D)}
    room.wait()
    room.wait(60)
    for each in pupils.values():
        each.send(game, "hint")
    pupils[A].take_sets(game)
    for _ in range(3):
        pupils[B].claim(game, first_non_set(pupils[B].view(game)["table"]))

    def troubles():
        connections._census.publish(({(game, pupils[name].id) for name in (A, B, C)}, set()))
        return [seat["trouble"] for seat in room.live()["tables"][0]["seats"]]

    # Time in a pause is no time without a set.
    room.do("pause")
    room.wait(300)
    room.do("resume")
    assert troubles() == [None, "many_wrong", None, "disconnected", "not_come"]
    room.wait(31)
    assert troubles()[:3] == [None, "many_wrong", "no_set"]


def test_the_live_view_only_reads_and_costs_the_same_for_more_tables(room):
    teacher, costs = browser("teacher"), []
    for pupils in ([A], NAMES):
        room.start(pupils, table_size=1)
        with CaptureQueriesContext(connection) as queries:
            assert NAMES[A] in text_of(teacher.get(f"{room.page}live/"))
        costs.append([query["sql"].split()[0] for query in queries])
        room.do("stop")
    assert costs[0] == costs[1]
    assert set(costs[0]) == {"SELECT"}


@pytest.mark.parametrize("hidden", [False, True])
def test_hidden_scores_are_on_no_page_of_a_pupil(room, hidden):
    [game] = room.start(None, tables=[[A, B]], hide_scores=hidden)
    room.wait()
    room.wait(30)
    caller(B).take_sets(game, 2)
    page, rivals_score = browser(A), re.compile(rf"{B}</bdi>&nbsp;<bdi>2")
    assert bool(rivals_score.search(text_of(page.get("/")))) != hidden
    room.do("stop")
    profile = text_of(page.get(f"/users/{A}/"))
    assert bool(rivals_score.search(profile)) == ("Lost" in profile) != hidden
    assert ("All 2 sets" in text_of(page.get(f"/games/{game}/review/"))) != hidden


def test_the_projector_ranks_and_names_nobody_unless_asked(room):
    [game] = room.start([A, B])
    room.wait()
    pupil, teacher = caller(A), browser("teacher")
    pupil.take_sets(game, 2)
    plain, ranked, named = (
        text_of(teacher.get(f"{room.page}projector/{query}"))
        for query in ("", "?ranks=1", "?ranks=1&names=1")
    )
    assert '"total">2<' in plain
    assert [A in each for each in (plain, ranked)] == [False, True]
    assert [NAMES[A] in each for each in (plain, ranked, named)] == [False, False, True]

    cards = list(filter(None, pupil.view(game)["table"]))
    room.do("pause")
    shown = room.teacher.get(f"{room.path}tables/1/").json()
    assert shown["cards"] == cards
    assert sorted(map(sorted, shown["sets"])) == sorted(map(sorted, sets_in(cards)))
    room.do("resume")
    pupil.play_out(game)
    assert room.teacher.get(f"{room.path}tables/1/").json()["sets"]


def test_the_page_starts_gently_and_remembers(room):
    teacher = browser("teacher")
    first = teacher.get(room.page).context["form"].initial
    assert first == {"ruleset": "beginner", "table_size": 3, "gentle": True}
    room.come(A, B, C, D)
    ids = dict(User.objects.values_list("username", "pk"))
    chosen = {"ruleset": "tiny", "table_size": 2, "seating": "random", "gentle": True}
    # The partner of C is away.
    chosen |= {f"table-{ids[name]}": n for name, n in {A: 1, D: 1, C: 2, E: 2}.items()}
    chosen |= {"cooperative": True, f"rest-{ids[A]}": 4}
    assert teacher.post(room.page, chosen).status_code == 302
    assert "already running" in text_of(teacher.post(room.page, chosen))

    [lesson] = room.teacher.get(room.api).json()["results"]
    room.path = f"{room.api}{lesson['id']}/"
    assert list(map(set, room.seated())) == [{A, D}, {B, C}]
    assert lesson["rules"] == {"hints": True, "free_mistakes": True, "cooperative": True}
    teacher.post(f"{room.page}act/", {"lesson": lesson["id"], "do": "end"})
    again = teacher.get(room.page)
    assert again.context["lesson"] is None
    assert chosen.items() <= again.context["form"].initial.items()


def test_a_forgotten_lesson_ends_before_its_pause_abandons_a_game(room):
    [game] = room.start([A, B])
    room.do("pause")
    for minutes, ending in ((44, None), (2, "stopped")):
        room.wait(minutes * 60)
        end_forgotten_lessons()
        assert room.teacher.view(game)["ending"] == ending
    assert room.teacher.get(room.path).json()["ended_at"]


@pytest.mark.long
def test_removing_a_pupil_or_the_class_ends_their_games_kindly(room):
    games, club = room.start(tables=[[A, B], [C, D]]), f"clubs/{room.club.id}/"
    room.wait()
    room.teacher.request("DELETE", f"{club}members/{A}/")
    assert [room.teacher.view(game)["ending"] for game in games] == ["stopped", None]
    assert room.seated()[0] == [None, B]
    assert room.teacher.request("PATCH", club, {"archived": True}).status_code == 200
    assert room.teacher.view(games[1])["ending"] == "stopped"
    assert (
        room.do("rounds", ruleset="tiny", table_size=1, pupils=[B], after=1)["code"] == "archived"
    )
    assert room.teacher.request("DELETE", club).status_code == 204
    assert not Game.objects.exists()
