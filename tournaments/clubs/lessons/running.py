"""What a teacher does to a lesson.

Each change is one transaction under the class's lock, together with its commands to the games. So
two teachers take turns, and a crash cannot leave half of the tables paused or seated.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Final

from django.db.models import Max
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.social import notices
from config.common.api.errors import ApiError
from games.play import creation, store
from games.play.write import Submission
from games.play.writer import submit_in_transaction
from games.rules import commands
from games.rules.state import Setup
from games.rules.step import Refused, Snapshot
from tournaments.clubs import access
from tournaments.clubs.lessons.planning import Plan, Round, lay_out
from tournaments.clubs.models import Club, Lesson, LessonTable

# Long enough for every screen to reach its table before the deal.
COUNTDOWN_SECONDS: Final = 5
# Less than the hour after which a pause abandons its game.
FORGOTTEN_AFTER: Final = timedelta(minutes=45)
MOST_ROUNDS: Final = 100


def current(club: Club) -> Lesson | None:
    return club.lessons.filter(ended_at=None).first()


def start(club: Club, plan: Plan) -> Lesson:
    """A lesson that has no game running gives way to the new one."""
    first = lay_out(club, plan)
    with access.changing(club):
        if last := current(club):
            if _running(last):
                detail = _("A lesson is already running in this class.")
                raise ApiError(409, "lesson_running", detail)
            _close(last)
        lesson = Lesson(club=club)
        _open_round(lesson, first)
    return lesson


def next_round(lesson: Lesson, plan: Plan, *, after: int) -> None:
    """`after` is the round that the teacher was looking at, so a second click starts nothing."""
    following = lay_out(lesson.club, plan)
    with _changing(lesson):
        if lesson.round != after:
            raise ApiError(409, "round_started", _("The next round has already started."))
        if lesson.round >= MOST_ROUNDS:
            detail = _("This lesson has had all its rounds. Finish it, and start another.")
            raise ApiError(409, "too_many_rounds", detail)
        _send(_running(lesson), commands.Stop())
        _open_round(lesson, following)


def pause(lesson: Lesson) -> None:
    with _changing(lesson):
        _hold(_running(lesson))


def resume(lesson: Lesson) -> None:
    with _changing(lesson):
        _send(_running(lesson), commands.Release())


def stop(lesson: Lesson) -> None:
    """End the round's games as they stand. The lesson goes on."""
    with _changing(lesson):
        _send(_running(lesson), commands.Stop())


def end(lesson: Lesson) -> None:
    with access.changing(lesson.club, even_archived=True):
        lesson.refresh_from_db()
        if not lesson.ended_at:
            _close(lesson)
            notices.nudge()


def seat_latecomer(lesson: Lesson, pupil: User, number: int | None = None) -> str:
    """Seat them at that table, or else at the smallest, and return its game's id."""
    with _changing(lesson):
        ids = dict(lesson.current_tables.values_list("number", "game"))
        games = store.load_many(ids.values(), lock=True)
        if any(game.is_played_by(pupil.pk) for game in games.values()):
            detail = _("That pupil already has a table in this round.")
            raise ApiError(409, "already_seated", detail)
        running = [games[each] for each in ids.values() if not games[each].state.is_over]
        if not running:
            raise ApiError(409, "round_over", _("This round is over. Start the next one."))
        with_room = [game for game in running if len(game.people) < game.setup.rules.max_players]
        if number is not None:
            return _admit(pupil, [game for game in with_room if game.id == ids.get(number)])
        if (with_room and lesson.table_size > 1) or running[0].setup.rules.min_players > 1:
            return _admit(pupil, with_room)
        setup = _dealt_anew(running[0])
        added = _open_tables(lesson, [(setup, [pupil])], {}, first_number=max(ids) + 1)
        if any(game.state.pause for game in running):
            _hold(added)
        return added[0]


def end_games_of(pupil: User) -> None:
    """Before a pupil is removed, so that nobody sees them resign."""
    tables = LessonTable.objects.filter(game__seats__user=pupil, game__deadline__isnull=False)
    for table in tables.select_related("lesson__club"):
        with access.changing(table.lesson.club, even_archived=True):
            _send([table.game_id], commands.Stop())
            notices.nudge()


def end_forgotten() -> None:
    lessons = Lesson.objects.filter(ended_at=None).annotate(
        moved_at=Max("tables__game__changed_at")
    )
    for lesson in lessons.select_related("club"):
        if timezone.now() - (lesson.moved_at or lesson.started_at) >= FORGOTTEN_AFTER:
            # Its class may have been deleted meanwhile.
            with suppress(Http404):
                end(lesson)


@contextmanager
def _changing(lesson: Lesson) -> Iterator[None]:
    with access.changing(lesson.club):
        lesson.refresh_from_db()
        if lesson.ended_at:
            raise ApiError(409, "lesson_over", _("This lesson is over."))
        yield
        notices.nudge()


def _running(lesson: Lesson) -> list[str]:
    return list(lesson.current_tables.exclude(game__deadline=None).values_list("game", flat=True))


def _send(game_ids: Iterable[str], *each: commands.Command) -> None:
    submit_in_transaction([Submission(game, command) for game in game_ids for command in each])


def _hold(game_ids: Iterable[str]) -> None:
    # A countdown cannot be paused, so it is cut short. Any other game refuses the deal.
    _send(game_ids, commands.Deal(), commands.Hold())


def _close(lesson: Lesson) -> None:
    _send(_running(lesson), commands.Stop())
    lesson.ended_at = timezone.now()
    lesson.save(update_fields=["ended_at"])


def _open_round(lesson: Lesson, laid_out: Round) -> None:
    plan, tables, rests = laid_out
    seated = [pupil.pk for _, pupils in tables for pupil in pupils]
    if lesson.club.pupils.filter(user__in=seated).count() < len(seated):
        raise _changed_meanwhile()
    lesson.round += 1
    lesson.ruleset, lesson.rules = plan.ruleset.slug, plan.rules
    lesson.table_size, lesson.seating = plan.table_size, plan.seating
    lesson.hide_scores, lesson.even_out = plan.hide_scores, plan.even_out
    lesson.handicaps, lesson.table_numbers = dict(plan.handicaps), dict(plan.table_numbers)
    lesson.save()
    _open_tables(lesson, tables, rests)
    notices.nudge()


def _open_tables(
    lesson: Lesson,
    tables: list[tuple[Setup, list[User]]],
    rests: dict[int, int],
    first_number: int = 1,
) -> list[str]:
    seated = [(setup, list(map(store.person_of, pupils))) for setup, pupils in tables]
    ids = creation.open_reserved(seated, COUNTDOWN_SECONDS, rests=rests)
    LessonTable.objects.bulk_create(
        LessonTable(lesson=lesson, round=lesson.round, number=number, game_id=game_id)
        for number, game_id in enumerate(ids, first_number)
    )
    return ids


def _admit(pupil: User, games: list[Snapshot]) -> str:
    if not games:
        raise ApiError(409, "no_room", _("There is no room at a table that is still playing."))
    smallest = min(games, key=lambda game: len(game.people))
    admission = Submission(smallest.id, commands.Admit(), store.person_of(pupil))
    if not any(step.game.is_played_by(pupil.pk) for step in submit_in_transaction([admission])):
        raise _changed_meanwhile()
    return smallest.id


def _dealt_anew(game: Snapshot) -> Setup:
    try:
        return creation.dealt_anew(game)
    except Refused as refusal:
        raise ApiError(409, refusal.verdict.code, str(refusal)) from None


def _changed_meanwhile() -> ApiError:
    return ApiError(409, "class_changed", _("The class has changed meanwhile. Try again."))
