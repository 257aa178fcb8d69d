from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from tournaments.clubs import pupils
from tournaments.clubs.models import Club, Member, Role
from tournaments.clubs.progress import export
from tournaments.clubs.progress.pace import SETS_FOR_A_TREND, Trend
from tournaments.clubs.progress.report import WEEKS_OF_MISTAKES, report_on
from tournaments.clubs.views.common import for_teachers

_METHOD = {"weeks_of_mistakes": WEEKS_OF_MISTAKES, "sets_for_a_trend": SETS_FOR_A_TREND}


@for_teachers
@require_safe
def of_class(request: HttpRequest, club: Club) -> HttpResponse:
    report = report_on(pupils.in_order(club))
    asked = [pace for pace in report.paces if pace.kind.key == request.GET.get("game")]
    shown = next(iter(asked or report.paces), None)
    rows = [(own, own.pace_in(shown.kind if shown else None)) for own in report.pupils]
    context = {
        "club": club,
        "report": report,
        "pace": shown,
        "rows": rows,
        "faster": [own.pupil for own, pace in rows if pace and pace.trend is Trend.FASTER],
        "can_tell": any(pace and pace.trend is not Trend.UNKNOWN for _, pace in rows),
    }
    return render(request, "clubs/progress/class.html", context | _METHOD)


@for_teachers
@require_safe
def of_pupil(request: HttpRequest, club: Club, username: str) -> HttpResponse:
    report = report_on([pupils.called(club, username)])
    context = {"club": club, "report": report, "own": report.pupils[0]}
    return render(request, "clubs/progress/pupil.html", context | _METHOD)


@for_teachers
@require_safe
def spreadsheet(request: HttpRequest, club: Club) -> HttpResponseBase:
    return export.spreadsheet(request, club)


@never_cache
@login_required
@require_safe
def own(request: HttpRequest) -> HttpResponse:
    pupil = get_object_or_404(Member, user=Visitor.of(request).user, role=Role.PUPIL)
    return render(request, "clubs/progress/own.html", {"own": report_on([pupil]).pupils[0]})
