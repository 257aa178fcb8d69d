"""A visitor's first message, and the page on which a player is reported or muted."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.chat import moderation
from accounts.chat.access import Access
from accounts.chat.models import REASON_LENGTH, Measure, Message, Preset
from accounts.chat.places import carried_into, find_place
from accounts.chat.saying import say
from accounts.models import User
from accounts.visitors import Visitor
from config.common.api.errors import ApiError
from config.common.limits import Limit


class ReportForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("What happened?"),
        help_text=gettext_lazy("Only this site’s staff see your report."),
        max_length=REASON_LENGTH,
        widget=forms.Textarea({"rows": 3}),
    )


@require_POST
def say_first(request: HttpRequest, place: str) -> HttpResponse:
    """A preset from somebody who is not yet a guest. Their page loads again, as that guest's."""
    visitor, found = Visitor.of(request), find_place(place)
    if found is None or not Access(found, visitor.user).may_read:
        raise Http404
    if (preset := request.POST.get("preset")) not in Preset.values:
        raise BadRequest
    try:
        say(visitor.as_player(), found, preset=str(preset))
    except ApiError as error:
        messages.error(request, str(error))
    return redirect(found.kind, found.id)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def report_player(request: HttpRequest, username: str) -> HttpResponse:
    accused = User.objects.find_active(username)
    if accused is None or accused.is_pupil or accused == Visitor.of(request).user:
        raise Http404
    return _report_page(request, accused, {})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def report_message(request: HttpRequest, place: str, message_id: int) -> HttpResponse:
    message, access = _others_message(request, place, message_id)
    context = {
        "is_in_class": bool(access.place.classroom),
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
        return redirect(f"{request.path}?sent")
    context |= {"accused": accused, "form": form, "is_sent": "sent" in request.GET}
    return render(request, "chat/report.html", context)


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
    if found is None or not (found[0].place == place or _is_carried(found[0], place, user)):
        raise Http404
    if found[0].author == user or not found[0].author.is_active:
        raise Http404
    return found


def _is_carried(message: Message, place: str, user: User | None) -> bool:
    return any(each.key == message.place and each.is_for(user) for each in carried_into(place))


def _may_moderate(message: Message, access: Access) -> bool:
    return access.may_moderate and not access.place.is_moderated_by(message.author)
