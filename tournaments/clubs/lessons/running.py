"""What a teacher does to a lesson.

Each change is made under the class's lock, in one transaction with its commands to the games. So
two teachers take turns, and a round is seated whole or not at all. Commands to many tables go in
several such steps, between which the site's other games move. If a crash comes between two, the
teacher's page shows the tables that are left, and the same button deals with them.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import count
from math import inf
from typing import Final

from django.db.models import Max
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.social import notices
from config.common.api.errors import ApiError
from config.common.pacing import paced
from games.play import creation, store
from games.play.write import Submission
from games.play.writer import submit_in_transaction
from games.rules import commands
from games.rules.state import Setup
from games.rules.step import Refused, Snapshot
from tournaments.clubs import access
from tournaments.clubs.lessons import seating
from tournaments.clubs.lessons.planning import Plan, Round, lay_out, nobody_here
from tournaments.clubs.models import Club, Lesson, LessonTable

# Long enough for every screen to reach its table before the deal.
COUNTDOWN_SECONDS: Final = 5
# Less than the hour after which a pause abandons its game.
FORGOTTEN_AFTER: Final = timedelta(minutes=45)
MOST_ROUNDS: Final = 100
# Tables or latecomers in one transaction.
AT_ONCE: Final = 25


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
        # Only the newest lesson's are offered again, so the others need not name any child.
        club.lessons.update(handicaps={}, table_numbers={})
        lesson = Lesson(club=club)
        _open_round(lesson, first)
    return lesson


def next_round(lesson: Lesson, plan: Plan, *, after: int) -> None:
    """`after` is the round that the teacher was looking at, so a second click starts nothing."""
    following = lay_out(lesson.club, plan)
    _require_next_round(lesson, after)
    stop(lesson)
    with _changing(lesson):
        _require_next_round(lesson, after)
        # A colleague may have seated a latecomer meanwhile.
        _stop(_running(lesson))
        _open_round(lesson, following)


def pause(lesson: Lesson) -> None:
    _at_every_table(lesson, _hold)


def resume(lesson: Lesson) -> None:
    _at_every_table(lesson, _release)


def stop(lesson: Lesson) -> None:
    """End the round's games as they stand. The lesson goes on."""
    _at_every_table(lesson, _stop)


def end(lesson: Lesson) -> None:
    """It may be repeated, and works in an archived class too."""
    _at_every_table(lesson, _stop, ending=True)
    with access.changing(lesson.club, even_archived=True):
        lesson.refresh_from_db()
        if not lesson.ended_at:
            _close(lesson)
            notices.nudge()


def seat_latecomers(lesson: Lesson, pupils: Sequence[User], number: int | None = None) -> None:
    """Seat those of them who have no table in this round, at table `number` if it is given."""
    if not pupils:
        raise nobody_here()
    seated = 0
    for first in paced(range(0, len(pupils), AT_ONCE)):
        with _changing(lesson):
            seated += _seat(lesson, pupils[first : first + AT_ONCE], number)
    if not seated:
        raise ApiError(409, "already_seated", _("They already have a table in this round."))


def end_games_of(pupil: User) -> None:
    """Before a pupil is removed, so that nobody sees them resign."""
    tables = LessonTable.objects.filter(game__seats__user=pupil, game__deadline__isnull=False)
    for table in tables.select_related("lesson__club"):
        with access.changing(table.lesson.club, even_archived=True):
            _stop([table.game_id])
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


def _require_next_round(lesson: Lesson, after: int) -> None:
    if lesson.round != after:
        raise ApiError(409, "round_started", _("The next round has already started."))
    if lesson.round >= MOST_ROUNDS:
        detail = _("A lesson’s limit of rounds is %(most)s. Finish it, and start another.")
        raise ApiError(409, "too_many_rounds", detail % {"most": MOST_ROUNDS})


def _at_every_table(
    lesson: Lesson, act: Callable[[Iterable[str]], None], *, ending: bool = False
) -> None:
    # These stay the tables of this round, even if a colleague starts the next.
    running = lesson.current_tables.exclude(game__deadline=None).values_list("number", "game")
    done = 0
    for _step in paced(count()):
        with access.changing(lesson.club, even_archived=True) if ending else _changing(lesson):
            games = dict(running.filter(number__gt=done)[:AT_ONCE])
            act(games.values())
        if len(games) < AT_ONCE:
            return
        done = max(games)


def _running(lesson: Lesson) -> list[str]:
    return list(lesson.current_tables.exclude(game__deadline=None).values_list("game", flat=True))


def _send(game_ids: Iterable[str], *each: commands.Command) -> None:
    submit_in_transaction([Submission(game, command) for game in game_ids for command in each])


def _hold(game_ids: Iterable[str]) -> None:
    # A countdown cannot be paused, so it is cut short. Any other game refuses the deal.
    _send(game_ids, commands.Deal(), commands.Hold())


def _release(game_ids: Iterable[str]) -> None:
    _send(game_ids, commands.Release())


def _stop(game_ids: Iterable[str]) -> None:
    _send(game_ids, commands.Stop())


def _close(lesson: Lesson) -> None:
    _stop(_running(lesson))
    lesson.ended_at = timezone.now()
    lesson.save(update_fields=["ended_at"])


def _open_round(lesson: Lesson, laid_out: Round) -> None:
    plan, tables, rests = laid_out
    _require_in_class(lesson.club, [pupil for _, pupils in tables for pupil in pupils])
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


def _seat(lesson: Lesson, pupils: Sequence[User], number: int | None) -> int:
    """Returns how many of them needed a table."""
    _require_in_class(lesson.club, pupils)
    ids = dict(lesson.current_tables.values_list("number", "game"))
    games = store.load_many(ids.values(), lock=True)
    seated = {person.user_id for game in games.values() for person in game.people}
    late = [pupil for pupil in dict.fromkeys(pupils) if pupil.pk not in seated]
    if not late:
        return 0
    running = [games[each] for each in ids.values() if not games[each].state.is_over]
    if not running:
        raise ApiError(409, "round_over", _("This round is over. Start the next one."))
    rules, sizes = running[0].setup.rules, {game.id: len(game.people) for game in running}
    if number is None:
        joining, others = seating.fit_in(sizes, late, lesson.table_size, rules)
    elif number in ids and sizes.get(ids[number], inf) + len(late) <= rules.max_players:
        joining, others = dict.fromkeys(late, ids[number]), []
    else:
        raise _no_room()
    added = seating.arrange([], others, lesson.table_size, rules)
    if any(len(table) < rules.min_players for table in added):
        raise _no_room()
    _admit(joining)
    if added:
        tables = [(_dealt_anew(running[0]), table) for table in added]
        opened = _open_tables(lesson, tables, {}, first_number=max(ids) + 1)
        if any(game.state.pause for game in running):
            _hold(opened)
    return len(late)


def _admit(joining: dict[User, str]) -> None:
    steps = submit_in_transaction(
        [
            Submission(game_id, commands.Admit(), store.person_of(pupil))
            for pupil, game_id in joining.items()
        ]
    )
    # A game's time may have run out just now.
    if not all(any(step.game.is_played_by(pupil.pk) for step in steps) for pupil in joining):
        raise access.changed_meanwhile()


def _require_in_class(club: Club, pupils: Sequence[User]) -> None:
    if club.pupils.filter(user__in=pupils).count() < len(set(pupils)):
        raise access.changed_meanwhile()


def _dealt_anew(game: Snapshot) -> Setup:
    try:
        return creation.dealt_anew(game)
    except Refused as refusal:
        raise ApiError(409, refusal.verdict.code, str(refusal)) from None


def _no_room() -> ApiError:
    return ApiError(409, "no_room", _("There is no room at a table that is still playing."))
