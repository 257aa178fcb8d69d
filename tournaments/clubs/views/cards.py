"""Printing cards, and logging in with one."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.visitors import Visitor
from config.common.address import invitation_address, is_local
from config.common.api.errors import ApiError
from config.common.limits import RateLimitedError
from tournaments.clubs import pupils
from tournaments.clubs.cards import issuing, logging_in
from tournaments.clubs.models import Club
from tournaments.clubs.views.common import for_teachers


@for_teachers
@require_safe
def print_cards(request: HttpRequest, club: Club) -> HttpResponse:
    """All cards, one `pupil`'s, or those of the pupils added `since` one of them."""
    everybody, address = pupils.in_order(club), invitation_address(request)
    try:
        since = int(request.GET.get("since", 0))
    except ValueError:
        raise BadRequest from None
    chosen = [pupil for pupil in everybody if pupil.pk >= since]
    if username := request.GET.get("pupil"):
        chosen = [pupils.called(club, username)]
    # Browsers try plain HTTP for an address that is typed bare, and a public site redirects it.
    typed = address.partition("://")[2] + reverse("card").rstrip("/")
    context = {
        "club": club,
        "cards": issuing.printed(chosen, address),
        "is_part": len(chosen) < len(everybody),
        "prints_no_heading": True,
        "typed_address": typed,
        "only_local": is_local(address),
    }
    return render(request, "clubs/cards/print.html", context)


@for_teachers
@require_POST
def replace_card(request: HttpRequest, club: Club, username: str) -> HttpResponse:
    pupil = pupils.called(club, username)
    issuing.replace(pupil)
    messages.success(request, _("Here is the new card. The old one no longer works."))
    return redirect(reverse("class_cards", args=[club.id], query={"pupil": pupil.user.username}))


@never_cache
@sensitive_post_parameters("key")
@require_http_methods(["GET", "HEAD", "POST"])
def log_in(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "clubs/cards/log_in.html")
    visitor, typed = Visitor.of(request), request.POST.get("key", "")[:100]
    context: dict[str, Any] = {"typed": typed}
    try:
        address, browser = request.META.get("REMOTE_ADDR"), request.META.get("CSRF_COOKIE")
        pupil = logging_in.card_with(typed, address, browser).member.user
    except ApiError as refusal:
        return render(request, "clubs/cards/log_in.html", context | {"fault": str(refusal)})
    except RateLimitedError:
        context["fault"] = _("That was a lot of tries. Wait a minute, then try again.")
        return render(request, "clubs/cards/log_in.html", context, status=429)
    is_adult = visitor.user is not None and visitor.is_registered and not visitor.user.is_pupil
    if is_adult and "switch" not in request.POST:
        return render(request, "clubs/cards/switch.html", context | {"pupil": pupil})
    logging_in.log_in(request, pupil)
    return redirect("home")


@require_POST
def not_you(request: HttpRequest) -> HttpResponse:
    logging_in.log_out(request)
    return redirect("card")
