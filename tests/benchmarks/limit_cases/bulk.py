"""Puts many of a thing in place at once. Each function takes a scene and how many."""

import random
from datetime import timedelta
from itertools import islice, product

from django.db import transaction
from django.utils import timezone

from accounts.models import Scope, Token
from accounts.social.models import Block, Follow
from games.models import Ruleset
from games.play import store
from games.play.write import Submission, write_in_transaction
from games.rules import commands
from tests.benchmarks.filling import new_users
from tests.benchmarks.limit_cases.scenes import EVENT, SEASON, new_name
from tests.support.cards import CLASSIC, first_non_set
from tests.support.clients import PASSWORD
from tournaments.clubs.models import Assignment, Claim, Club, Lesson, Member, Role, Season
from tournaments.models import Entry, Round, Seat, Status, Table, Tournament

_WORDS = ["".join(each).title() for each in product("bdklmnrs", "aeio", "lmnr", "aeio")]
# Of each event in a season.
FIELD = 64


def names(count, mark=""):
    return [f"{first} {last}{mark}" for first, last in islice(product(_WORDS, _WORDS), count)]


def follows(scene, count):
    Follow.objects.bulk_create(Follow(follower=scene.me, followed=u) for u in new_users(count))


def blocks(scene, count):
    Block.objects.bulk_create(Block(blocker=scene.me, blocked=user) for user in new_users(count))


def tokens(scene, count):
    scene.form("/accounts/reauthenticate/", password=PASSWORD)()
    for _ in range(count):
        Token.issue(scene.me, new_name(), [Scope.READ])


def rulesets(scene, count):
    Ruleset.objects.bulk_create(
        Ruleset(slug=new_name(), name=name, keys={"penalty": at}, owner=scene.me)
        for at, name in enumerate(names(count))
    )


def seats(scene, count):
    """In another's game, which the scene's player can then join."""
    scene.game = type(scene)(scene.bench).game
    people = map(store.person_of, new_users(count - 1))
    write_in_transaction([Submission(scene.game, commands.Join(), each) for each in people])


def wrong_claims(scene, count):
    scene.game = scene.made("games/", {"ruleset": "classic", "deck": CLASSIC})
    assert scene.command("start")().is_success
    wrong, me = commands.Claim(tuple(first_non_set(CLASSIC[:12]))), store.person_of(scene.me)
    moves = [Submission(scene.game, wrong, me, new_name()) for _ in range(count)]
    for first in range(0, count, 100):
        write_in_transaction(moves[first : first + 100])


def bots(scene, count):
    for _ in range(count):
        scene.command("add_bot", level=1)()


def _join(club, role, count):
    Member.objects.bulk_create(Member(club_id=club, user=u, role=role) for u in new_users(count))


def members(scene, count):
    """Of another's club, which the scene's player can then join."""
    scene.club = type(scene)(scene.bench).club
    _join(scene.club, Role.MEMBER, count - 1)


def own_members(scene, count):
    _join(scene.club, Role.MEMBER, count - 1)


def organisers(scene, count):
    _join(scene.club, Role.ORGANISER, count - 1)
    Member.objects.create(club_id=scene.club, user=scene.other, role=Role.MEMBER)


def teachers(scene, count):
    _join(scene.classroom, Role.TEACHER, count - 1)


def clubs(scene, count, kind="club", role=Role.ORGANISER):
    made = Club.objects.bulk_create(Club(name=name, kind=kind) for name in names(count))
    Member.objects.bulk_create(Member(club=club, user=scene.me, role=role) for club in made)
    return made


def classes(scene, count):
    return clubs(scene, count, "class", Role.TEACHER)


def memberships(scene, count):
    scene.club = type(scene)(scene.bench).club
    clubs(scene, count, role=Role.MEMBER)


def pupils(scene, count):
    for first, classroom in zip(range(0, count, 200), classes(scene, 5), strict=False):
        _join(classroom.pk, Role.PUPIL, min(200, count - first))


def practice(scene, count):
    tasks = (Assignment(club_id=scene.classroom, task="daily") for _ in range(count))
    Assignment.objects.bulk_create(tasks)


def lesson_rounds(scene, count):
    roster = scene.post("clubs/{classroom}/roster/", "\n".join(names(2)).encode())().json()
    pupils = [pupil["username"] for pupil in roster["added"]]
    scene.plan = {"ruleset": "classic", "table_size": 2, "pupils": pupils}
    scene.lesson = scene.made("clubs/{classroom}/lessons/", scene.plan)
    Lesson.objects.filter(pk=scene.lesson).update(round=count)


def co_organisers(scene, count):
    Tournament.objects.get(pk=scene.event).organisers.add(*new_users(count - 1))


def weekly(scene):
    starts_at = (timezone.now() + timedelta(days=1)).isoformat()
    return scene.post("tournaments/", EVENT | {"repeat": "weekly", "starts_at": starts_at})


def series(scene, count):
    for _ in range(count):
        assert weekly(scene)().is_success


def entries(scene, count):
    return Entry.objects.bulk_create(
        Entry(tournament_id=scene.event, name=name, seed=seed, secret=new_name())
        for seed, name in enumerate(names(count), 1)
    )


def _play(event, field, rounds):
    """Finished rounds in twos, paired by lot."""
    chance, now = random.Random(0), timezone.now()
    for number in range(1, rounds + 1):
        played = Round.objects.create(
            tournament_id=event, number=number, started_at=now, finished_at=now
        )
        tables = Table.objects.bulk_create(
            Table(round=played, number=at + 1, scored=True, finished=True, finished_at=now)
            for at in range(len(field) // 2)
        )
        Seat.objects.bulk_create(
            Seat(
                table=tables[at // 2], round=played, entry=entry, rank=1 + at % 2, score=9 - at % 2
            )
            for at, entry in enumerate(chance.sample(field, len(field)))
        )


def rounds(scene, count, field):
    """Of a Swiss that plans 30. The last result of the last one finishes it."""
    scene.event = scene.made("tournaments/", EVENT | {"rounds": 30})
    with transaction.atomic():
        _play(scene.event, entries(scene, field), count)
        Tournament.objects.filter(pk=scene.event).update(
            status=Status.FINISHED if count == 30 else Status.RUNNING,
            planned_rounds=30,
            started_at=timezone.now(),
        )


def seasons(scene, count):
    Season.objects.bulk_create(Season(club_id=scene.club, **SEASON) for _ in range(count))


def season_events(scene, count):
    first = scene.made("tournaments/", EVENT | {"club": scene.club})
    like = Tournament.objects.values("club", "ruleset", "keys", "venue").get(pk=first)
    like |= {"season_id": scene.season, "status": Status.FINISHED, "started_at": timezone.now()}
    with transaction.atomic():
        for number in range(count):
            event = Tournament.objects.create(name=f"Night {number}", **like)
            field = Entry.objects.bulk_create(
                Entry(tournament=event, name=name, seed=at, rank=at, player=f"p{at}")
                for at, name in enumerate(names(FIELD), 1)
            )
            _play(event.pk, field, 1)
    scene.event = first


def claims(scene, count):
    season_events(scene, 1)
    member = Member.objects.get(club=scene.club, user=scene.me)
    Claim.objects.bulk_create(Claim(member=member, player=f"p{at + 1}") for at in range(count))
