"""The page on which a player is reported or muted, and the staff's queue and log."""

from typing import Any, Final

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.chat import moderation
from accounts.chat.access import Access, is_site_moderator
from accounts.chat.models import REASON_LENGTH, Decision, Measure, Message, Report
from accounts.models import User
from accounts.visitors import Visitor
from config.common.limits import Limit
from config.common.paging import page_of

# By the value of a button in the queue: the measure, and its hours.
CHOICES: Final = {
    **{each.value: (each, 0) for each in (Measure.DISMISS, Measure.DELETE, Measure.BAN)},
    **{f"mute-{hours}": (Measure.MUTE, hours) for hours in (1, 24, 7 * 24, 30 * 24)},
}
REPORTS_ON_A_PAGE: Final = 20


class ReportForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("What happened?"),
        help_text=gettext_lazy("Only this site’s staff see your report."),
        max_length=REASON_LENGTH,
        widget=forms.Textarea({"rows": 3}),
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def report_player(request: HttpRequest, username: str) -> HttpResponse:
    accused = User.objects.find_active(username)
    if accused is None or accused == Visitor.of(request).user:
        raise Http404
    return _report_page(request, accused, {})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def report_message(request: HttpRequest, place: str, message_id: int) -> HttpResponse:
    message, access = _others_message(request, place, message_id)
    context = {
        "message": message,
        "may_moderate": _may_moderate(message, access),
        "is_muted": message.author.decisions.mutes_in_force().filter(place=message.place).exists(),
    }
    return _report_page(request, message.author, context)


def _report_page(request: HttpRequest, accused: User, context: dict[str, Any]) -> HttpResponse:
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        reporter, message = Visitor.of(request).as_player(), context.get("message")
        reason = form.cleaned_data["reason"]
        moderation.report(reporter, accused.username, reason, message.pk if message else None)
        messages.success(request, _("Thank you. The staff will look at your report."))
        return redirect(request.path)
    return render(request, "chat/report.html", context | {"accused": accused, "form": form})


@require_POST
def moderate_message(request: HttpRequest, place: str, message_id: int) -> HttpResponse:
    """What a host or an organiser does in their own chat."""
    message, access = _others_message(request, place, message_id)
    if access.user is None or not _may_moderate(message, access):
        raise PermissionDenied
    Limit.COMMANDS.spend(access.user.pk)
    match request.POST.get("measure"):
        case Measure.MUTE:
            moderation.mute(access.user, message.author, message.place)
        case Measure.UNMUTE:
            moderation.unmute(access.user, message.author, message.place)
        case Measure.DELETE:
            moderation.delete(access.user, message)
        case _:
            raise BadRequest
    return redirect("report_message", place, message_id)


def _others_message(request: HttpRequest, place: str, message_id: int) -> tuple[Message, Access]:
    """The address must name the place: counting through ids would open private games' chat."""
    user = Visitor.of(request).user
    found = moderation.find_message(user, message_id) if user else None
    if found is None or found[0].place != place:
        raise Http404
    if found[0].author == user or not found[0].author.is_active:
        raise Http404
    return found


def _may_moderate(message: Message, access: Access) -> bool:
    return access.may_moderate and not access.place.is_moderated_by(message.author)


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
    waiting = Report.objects.filter(is_open=True).select_related("reporter", "accused", "message")
    page = page_of(waiting.order_by("id"), request.GET.get("cursor"), REPORTS_ON_A_PAGE)
    cases = [
        {
            "report": report,
            "context": moderation.readable_by(staff, moderation.context_of(report)),
            "earlier": report.accused.decisions.order_by("-id")[:5],
            "may_ban": moderation.may_ban(staff, report.accused),
        }
        for report in page.rows
    ]
    return render(request, "chat/queue.html", {"page": page, "cases": cases})


@login_required
@require_POST
def decide(request: HttpRequest, report_id: int) -> HttpResponse:
    staff, report = _staff(request), get_object_or_404(Report, pk=report_id)
    if (choice := request.POST.get("measure", "")) not in CHOICES:
        raise BadRequest
    measure, hours = CHOICES[choice]
    if measure == Measure.BAN and not moderation.may_ban(staff, report.accused):
        raise PermissionDenied
    moderation.decide(staff, report, measure, hours)
    return redirect("reports")


@login_required
@require_safe
@never_cache
def log(request: HttpRequest) -> HttpResponse:
    staff = _staff(request)
    lines = Decision.objects.select_related("moderator", "user", "message").order_by("-id")
    page = page_of(lines, request.GET.get("cursor"))
    readable = moderation.readable_by(staff, [each.message for each in page.rows if each.message])
    return render(request, "chat/log.html", {"page": page, "readable": readable})


@login_required
@require_POST
def lift_mute(request: HttpRequest, decision_id: int) -> HttpResponse:
    staff, mute = _staff(request), get_object_or_404(Decision, pk=decision_id)
    moderation.unmute(staff, mute.user, mute.place)
    return redirect("moderation_log")
