"""A club's first tab."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from tournaments.clubs.clubhouse.views.common import for_visitors, render_tab
from tournaments.clubs.models import Club
from tournaments.clubs.views.classes import pupil_list


def club_or_class(request: HttpRequest, club_id: str) -> HttpResponseBase:
    """The two share this address. What the visitor may not see is refused as a class would be."""
    is_club = Club.objects.seen_by(Visitor.of(request).user).filter(pk=club_id).exists()
    return (overview if is_club else pupil_list)(request, club_id)


@for_visitors
@require_safe
def overview(request: HttpRequest, club: Club) -> HttpResponse:
    return render_tab(request, club, "clubs/clubhouse/overview.html")
