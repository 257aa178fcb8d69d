"""A club's tab Settings, and the page on which a club is reported."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.chat.views import ReportForm
from accounts.visitors import Visitor
from tournaments.clubs.clubhouse import lifecycle, reporting
from tournaments.clubs.clubhouse.forms import ClubForm
from tournaments.clubs.clubhouse.views.common import for_organisers, for_visitors, render_tab
from tournaments.clubs.models import Club


@for_organisers
@require_http_methods(["GET", "POST"])
def club_settings(request: HttpRequest, club: Club) -> HttpResponse:
    stored = {name: getattr(club, name) for name in ClubForm.base_fields}
    form = ClubForm(request.POST or None, initial=stored)
    if form.is_valid():
        lifecycle.change(club, form.cleaned_data)
        return redirect(club)
    return render_tab(request, club, "clubs/clubhouse/settings.html", {"form": form})


@for_organisers
@require_POST
def delete(request: HttpRequest, club: Club) -> HttpResponse:
    lifecycle.delete(club)
    messages.success(request, _("The club is deleted. Its events, games and results stay."))
    return redirect("clubs")


@for_visitors
@require_http_methods(["GET", "POST"])
def report(request: HttpRequest, club: Club) -> HttpResponse:
    form = ReportForm(request.POST or None)
    if form.is_valid():
        reporting.report(Visitor.of(request).as_player(), club, form.cleaned_data["reason"])
        messages.success(request, _("Thank you. The staff will look at your report."))
        return redirect(club)
    return render(request, "clubs/clubhouse/report.html", {"club": club, "form": form})
