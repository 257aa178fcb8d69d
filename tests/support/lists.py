"""The site's lists at any size, for counting their queries and for timing them.

Each function makes one list with so many rows for a reader, and returns the addresses that show it.
Results are written straight into their tables, since playing them all would take minutes.
"""

import re
import uuid
from datetime import timedelta
from itertools import cycle
from random import Random
from typing import NamedTuple

from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.chat.feed import read_transcript
from accounts.chat.models import Message
from accounts.chat.serializers import message_data
from accounts.models import User
from accounts.social.models import Follow
from games.daily import attempts, days, schedule
from games.daily.models import Attempt
from games.history.bests import week_of
from games.history.models import Outcome, Result
from games.models import Game, Ruleset
from games.play import creation, store
from games.play.chat import GameChat
from games.rules.state import Status
from tests.support.classes import a_class
from tournaments import player_ids
from tournaments.chat import EventChat
from tournaments.clubs.clubhouse.chat import ClubChat
from tournaments.clubs.models import Club, Kind, Role, Study
from tournaments.clubs.progress.study import difficulty_of
from tournaments.models import Entry, Round, Seat, Table, Tournament
from tournaments.models import Status as EventStatus

MESSAGES_EACH = 2
WEEKS_OF_LESSONS, GAMES_A_WEEK = 20, 2
PLAYERS_A_NIGHT, NEWCOMERS_A_NIGHT = 20, 3


class Shown(NamedTuple):
    path: str
    # Text that the answer has once for each row that it shows, or more often.
    mark: str


class Cost(NamedTuple):
    rows: int
    queries: int


def cost_of(shown, browser):
    """Once what a first visit stores is there, but with nothing cached."""
    _read(shown, browser)
    caches["local"].clear()
    with CaptureQueriesContext(connection) as queries:
        text = _read(shown, browser)
    return Cost(text.count(shown.mark), len(queries))


def _read(shown, browser):
    if socket := re.match(r"/ws/(\w+)s/(\w+)/", shown.path):
        # This is all that a socket asks the database for its chat.
        transcript = read_transcript(".".join(socket.groups()))
        return str([message_data(each) for each in transcript.messages])
    answer = browser.get(shown.path)
    assert answer.status_code == 200, shown.path
    return answer.text


def new_users(count):
    names = [uuid.uuid4().hex[:12] for _ in range(count)]
    return User.objects.bulk_create(User(username=name, name_key=name) for name in names)


def lobby(reader, rows):
    """Half of its tables wait, and half are in play. The site has one lobby, so this tops it up."""
    missing = rows // 2 - Game.objects.filter(status=Status.WAITING, private=False).count()
    classic = _classic()
    for host in new_users(missing):
        creation.open_game(host, creation.make_setup(classic))
    _deal([new_users(2) for _ in range(missing)])
    return {"page": Shown("/lobby/", 'href="/games/'), "API": Shown("/api/v1/lobby/", '"seq"')}


def game_chat(reader, rows):
    [game] = _deal([[reader, *new_users(1)]], private=True)
    return _chat(GameChat.key_of(game), f"games/{game}/", new_users(rows // MESSAGES_EACH))


def event_chat(reader, rows):
    authors, [event] = new_users(rows // MESSAGES_EACH), _events(reader, 1)
    Entry.objects.bulk_create(
        Entry(tournament=event, user=user, name=user.name, seed=seed)
        for seed, user in enumerate(authors, start=1)
    )
    return _chat(EventChat.key_of(event.id), f"tournaments/{event.id}/", authors)


def club_chat(reader, rows):
    authors = new_users(rows // MESSAGES_EACH)
    club = _club(reader, authors)
    return _chat(ClubChat.key_of(club.id), f"clubs/{club.id}/", authors)


def _chat(place, path, authors):
    """A page gets its messages from its socket."""
    Message.objects.bulk_create(
        Message(place=place, author=author, text="That was close!")
        for author in authors * MESSAGES_EACH
    )
    return {
        "socket": Shown(f"/ws/{path}?chat=1", "That was close!"),
        "API": Shown(f"/api/v1/{path}chat/", "That was close!"),
    }


def friends(reader, rows):
    """People whom the reader follows, and who have all played today's daily."""
    [puzzle, *_], people = schedule.challenges_on(days.today()), new_users(rows)
    Follow.objects.bulk_create(Follow(follower=reader, followed=each) for each in people)
    for choosy in people[::2]:
        choosy.change_preferences({"challenges": "following"})
    for seconds, player in enumerate([*people, reader], start=30):
        Attempt.objects.filter(pk=attempts.start(puzzle, player).pk).update(
            is_over=True, measure="time", score=6, time_ms=1000 * seconds, order=1000 * seconds
        )
    board = f"/api/v1/daily/{puzzle.ruleset}/{puzzle.date}/following/"
    return {
        "page": Shown("/daily/", 'href="/users/'),
        "API": Shown(board, '"username"'),
        "whom you follow, page": Shown("/users/", 'href="/users/'),
        "whom you follow, API": Shown("/api/v1/me/following/", '"username"'),
    }


def progress(reader, rows, weeks=WEEKS_OF_LESSONS):
    """A class of so many pupils, who have each played in every week."""
    club = a_class({uuid.uuid4().hex[:12]: f"Child {n}" for n in range(rows)}, reader.username)
    chance, now, pupils = Random(0), timezone.now(), [each.user for each in club.pupils]
    games = _deal([[user] for user in new_users(weeks * GAMES_A_WEEK)], private=True)
    same = {"ruleset": "classic", "private": True, "rated": False, "outcome": Outcome.LESSON}
    results = Result.objects.bulk_create(
        Result(
            user=pupil,
            game_id=game,
            ended_at=now - timedelta(weeks=number // GAMES_A_WEEK),
            sets=6,
            wrong=chance.randrange(4),
            sets_ms=(ms := chance.randrange(60_000, 180_000)),
            time_ms=ms,
            choices="{}",
            **same,
        )
        for number, game in enumerate(games)
        for pupil in pupils
    )
    difficulty = difficulty_of(_classic().rules)
    Study.objects.bulk_create(
        Study(
            result=each,
            week=week_of(each.ended_at),
            difficulty=difficulty,
            alone=True,
            timed=each.sets,
            timed_ms=each.sets_ms,
            squares=1.2 * each.sets_ms**2 / each.sets,
            wrong=each.wrong,
            shading=each.wrong,
        )
        for each in results
    )
    path = f"clubs/{club.id}/progress/"
    return {
        "page": Shown(f"/{path}", "Child "),
        "API": Shown(f"/api/v1/{path}", "Child "),
        "the whole class, API": Shown(f"/api/v1/{path}class/", '"monday"'),
    }


def season(reader, rows):
    """So many finished nights. The longer a season is, the more people have come to it."""
    chance, members = Random(0), new_users(NEWCOMERS_A_NIGHT * rows)
    club = _club(reader, members)
    made = club.seasons.create(name="Spring", points=[10, 7, 5, 3, 2, 1], best=max(1, rows - 2))
    nights = _events(reader, rows, club=club.id, season=made, status=EventStatus.FINISHED)
    for night in nights:
        _seat_and_rank(night, chance.sample(members, min(PLAYERS_A_NIGHT, len(members))))
    path = f"clubs/{club.id}/seasons/{made.id}/"
    return {
        "page": Shown(f"/{path}", "/players/"),
        "API": Shown(f"/api/v1/{path}standings/", '"player_id"'),
    }


def _seat_and_rank(event, people, rounds=3):
    entries = Entry.objects.bulk_create(
        Entry(
            tournament=event,
            user=user,
            name=user.name,
            player=player_ids.of_account(user.pk),
            seed=rank,
            rank=rank,
        )
        for rank, user in enumerate(people, start=1)
    )
    for number in range(1, rounds + 1):
        played = Round.objects.create(tournament=event, number=number, started_at=timezone.now())
        tables = Table.objects.bulk_create(
            Table(round=played, number=n + 1, scored=True, finished=True)
            for n in range(max(1, len(entries) // 4))
        )
        Seat.objects.bulk_create(
            Seat(table=table, round=played, entry=entry, rank=1 + place // len(tables))
            for place, (entry, table) in enumerate(zip(entries, cycle(tables)))
        )


def _classic():
    return Ruleset.objects.get(slug="classic")


def _deal(parties, **choices):
    classic = _classic()
    tables = [
        (creation.make_setup(classic, **choices), list(map(store.person_of, party)))
        for party in parties
    ]
    return creation.open_reserved(tables, 0)


def _club(organiser, members):
    club = Club.objects.create(kind=Kind.CLUB, name="Card Sharps")
    club.members.create(user=organiser, role=Role.ORGANISER)
    for user in members:
        club.members.create(user=user, role=Role.MEMBER)
    return club


def _events(owner, count, **columns):
    classic, now = _classic(), timezone.now()
    copied = {"ruleset": classic.slug, "ruleset_name": classic.name, "keys": classic.keys}
    return Tournament.objects.bulk_create(
        Tournament(
            name="Library night",
            owner=owner,
            venue="table",
            started_at=now - timedelta(weeks=count - number) if "status" in columns else None,
            **copied | columns,
        )
        for number in range(count)
    )
