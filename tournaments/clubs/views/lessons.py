"""The tab Lesson, and its projector."""

from collections.abc import Callable
from typing import Any, Final

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.visitors import Visitor
from config.common.api.errors import ApiError
from tournaments.clubs import pupils
from tournaments.clubs.lessons import running
from tournaments.clubs.lessons.discussion import discussion_of
from tournaments.clubs.lessons.forms import LessonForm
from tournaments.clubs.lessons.overview import overview_of
from tournaments.clubs.lessons.planning import pupils_here
from tournaments.clubs.models import Club, Lesson
from tournaments.clubs.views.common import for_teachers

_ACTIONS: Final[dict[str, Callable[[Lesson], None]]] = {
    "pause": running.pause,
    "resume": running.resume,
    "stop": running.stop,
    "seat": lambda lesson: running.seat_latecomers(lesson, pupils_here(lesson.club)),
    "end": running.end,
}


@require_http_methods(["GET", "HEAD", "POST"])
@for_teachers
def lesson_page(request: HttpRequest, club: Club) -> HttpResponse:
    teacher = Visitor.of(request).as_player()
    form = LessonForm(request.POST if request.method == "POST" else None, club, teacher)
    if form.is_valid():
        try:
            _start_round(request, club, form)
        except ValidationError as error:
            form.add_error(None, error.messages)
        except ApiError as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("lesson", club.id)
    return render(request, "clubs/lessons/lesson.html", _context(club) | {"form": form})


@require_safe
@for_teachers
def live(request: HttpRequest, club: Club) -> HttpResponse:
    """The part of that page which its script asks for again and again."""
    return render(request, "clubs/lessons/_live.html", _context(club))


@require_POST
@for_teachers
def act(request: HttpRequest, club: Club) -> HttpResponse:
    lesson = _posted_lesson(request, club)
    try:
        if "latecomer" in request.POST:
            running.seat_latecomers(lesson, [pupils.called(club, request.POST["latecomer"]).user])
        elif action := _ACTIONS.get(request.POST.get("do", "")):
            action(lesson)
        else:
            raise BadRequest
    except ApiError as refusal:
        messages.error(request, str(refusal))
    else:
        if lesson.ended_at:
            messages.success(request, _farewell(overview_of(club, lesson).sets))
    return redirect("lesson_projector" if "on_projector" in request.POST else "lesson", club.id)


@require_safe
@for_teachers
def projector(request: HttpRequest, club: Club) -> HttpResponse:
    ranks = request.GET.get("ranks") == "1"
    asked = {"ranks": ranks, "real_names": ranks and request.GET.get("names") == "1"}
    template = "_total.html" if "part" in request.GET else "projector.html"
    return render(request, f"clubs/lessons/{template}", _context(club) | asked)


@require_safe
@for_teachers
def discuss(request: HttpRequest, club: Club, number: int) -> HttpResponse:
    lesson = running.current(club)
    if lesson is None:
        return redirect("lesson_projector", club.id)
    try:
        discussion = discussion_of(lesson, number)
    except ApiError as refusal:
        messages.error(request, str(refusal))
        return redirect("lesson_projector", club.id)
    context = {"club": club, "discussion": discussion, "tables": lesson.current_tables.count()}
    return render(request, "clubs/lessons/discuss.html", context)


def _farewell(sets: int) -> str:
    return ngettext(
        "The lesson is over. The class found %(count)s set.",
        "The lesson is over. The class found %(count)s sets.",
        sets,
    ) % {"count": sets}


def _context(club: Club) -> dict[str, Any]:
    lesson = running.current(club)
    return {"club": club, "lesson": lesson, "overview": overview_of(club, lesson)}


def _start_round(request: HttpRequest, club: Club, form: LessonForm) -> None:
    if "lesson" in request.POST:
        lesson = _posted_lesson(request, club)
        running.next_round(lesson, form.plan(), after=_posted_number(request, "after"))
    else:
        running.start(club, form.plan())


def _posted_lesson(request: HttpRequest, club: Club) -> Lesson:
    return get_object_or_404(club.lessons, pk=_posted_number(request, "lesson"))


def _posted_number(request: HttpRequest, name: str) -> int:
    try:
        return int(forms.IntegerField().clean(request.POST.get(name)))
    except ValidationError:
        raise BadRequest from None
