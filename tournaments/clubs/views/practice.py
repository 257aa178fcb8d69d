from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from config.common.api.errors import ApiError
from games.catalogue import featured
from games.daily import schedule
from tournaments.clubs import pupils
from tournaments.clubs.models import Club
from tournaments.clubs.practice import assignments, daily_board
from tournaments.clubs.practice.forms import PracticeForm
from tournaments.clubs.views.common import for_teachers


@for_teachers
@require_http_methods(["GET", "POST"])
def practice(request: HttpRequest, club: Club) -> HttpResponse:
    form = PracticeForm(request.POST or None)
    if form.is_valid():
        try:
            assignments.assign(club, form.cleaned_data["activity"], form.cleaned_data["due"])
        except ApiError as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("It is set. Pupils see it on their home page."))
            return redirect("class_practice", club.id)
    context = {
        "club": club,
        "form": form,
        "all_set": assignments.practice_of(club.id, pupils.in_order(club)),
        "most": assignments.MOST_IN_A_CLASS,
        "dailies": featured.slugs("dailies"),
    }
    return render(request, "clubs/practice/teacher.html", context)


@for_teachers
@require_POST
def take_back(request: HttpRequest, club: Club, assignment_id: int) -> HttpResponse:
    assignments.take_back(club, assignment_id)
    messages.success(request, _("It is taken back. Pupils keep their results."))
    return redirect("class_practice", club.id)


@for_teachers
@require_safe
def daily(request: HttpRequest, club: Club, slug: str, day: str | None = None) -> HttpResponse:
    challenge = schedule.find(slug, day)
    same_kind = schedule.so_far().filter(ruleset=slug).order_by("date")
    context = {
        "club": club,
        "challenge": challenge,
        "others": schedule.so_far().filter(date=challenge.date).order_by("id"),
        "before": same_kind.filter(date__lt=challenge.date).last(),
        "after": same_kind.filter(date__gt=challenge.date).first(),
        "places": daily_board.places(challenge.attempts.ranked(club.id), club.pupils),
    }
    return render(request, "clubs/practice/daily.html", context)
