"""The staff's queue of reports, and the log."""

from typing import Final

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.chat import reports
from accounts.chat.access import is_site_moderator
from accounts.chat.models import Measure
from accounts.models import User
from accounts.visitors import Visitor
from config.common.paging import page_of

# By the value of a button in the queue: the measure, and its hours.
CHOICES: Final = {
    **{each.value: (each, 0) for each in (Measure.DISMISS, Measure.DELETE, Measure.BAN)},
    **{
        f"mute-{hours}": (Measure.MUTE, hours)
        for hours in (1, 24, 7 * 24, reports.LONGEST_MUTE_HOURS)
    },
}
REPORTS_ON_A_PAGE: Final = 20


def _staff(request: HttpRequest) -> User:
    user = Visitor.of(request).as_player()
    if not is_site_moderator(user):
        raise PermissionDenied
    return user


@login_required
@require_safe
@never_cache
def queue(request: HttpRequest) -> HttpResponse:
    staff = _staff(request)
    page = page_of(reports.waiting_for(staff), request.GET.get("cursor"), REPORTS_ON_A_PAGE)
    cases = [reports.case_of(staff, report) for report in page.rows]
    return render(request, "chat/queue.html", {"page": page, "cases": cases})


@login_required
@require_POST
def decide(request: HttpRequest, report_id: int) -> HttpResponse:
    staff = _staff(request)
    if (choice := request.POST.get("measure", "")) not in CHOICES:
        raise BadRequest
    reports.decide(staff, report_id, *CHOICES[choice])
    return redirect("reports")


@login_required
@require_safe
@never_cache
def log(request: HttpRequest) -> HttpResponse:
    staff = _staff(request)
    page = page_of(reports.log(), request.GET.get("cursor"))
    reports.hide_unreadable(staff, page.rows)
    return render(request, "chat/log.html", {"page": page})


@login_required
@require_POST
def lift_mute(request: HttpRequest, decision_id: int) -> HttpResponse:
    reports.lift_mute(_staff(request), decision_id)
    return redirect("moderation_log")
