"""A club's calendar: the page that says how to follow it, and the feed."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.visitors import Visitor
from config.common.address import invitation_address, is_local
from config.common.limits import Limit
from tournaments.clubs import access
from tournaments.clubs.clubhouse import calendar
from tournaments.clubs.clubhouse.views.common import for_visitors, render_tab
from tournaments.clubs.models import Club


@for_visitors
@require_safe
def page(request: HttpRequest, club: Club) -> HttpResponse:
    own = access.membership_of(club, Visitor.of(request).user)
    address = invitation_address(request)
    link = address + calendar.path_for(club, own)
    context = {
        "link": link,
        "app_link": "webcal:" + link.partition(":")[2],
        "only_local": is_local(address),
    }
    return render_tab(request, club, "clubs/clubhouse/calendar.html", context)


@for_visitors
@require_POST
def replace_address(request: HttpRequest, club: Club) -> HttpResponse:
    if (own := access.membership_of(club, Visitor.of(request).user)) is None:
        raise Http404
    Limit.CLUB_CHANGES.spend(own.user_id)
    calendar.replace_address(own)
    messages.success(request, _("This is your new address. The old one no longer works."))
    return redirect("club_calendar", club.id)


@require_safe
def public_feed(request: HttpRequest, club_id: str) -> HttpResponse:
    return _feed(request, access.club_seen_by(club_id, None), None)


@never_cache
@require_safe
def member_feed(request: HttpRequest, secret: str) -> HttpResponse:
    member = calendar.member_with(secret)
    return _feed(request, member.club, member.user)


def _feed(request: HttpRequest, club: Club, viewer: User | None) -> HttpResponse:
    content = calendar.feed(club, viewer, invitation_address(request))
    return HttpResponse(
        content, "text/calendar; charset=utf-8", headers={"X-Robots-Tag": "noindex"}
    )
