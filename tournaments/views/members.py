from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tournaments import access
from tournaments.clubs import entrants
from tournaments.clubs import events as club_events
from tournaments.errors import EventError
from tournaments.views.common import page_context, report_added


@login_required
@require_http_methods(["GET", "POST"])
@never_cache
def tick_members(request: HttpRequest, event_id: str) -> HttpResponse:
    """Enters members of the event's club, or pupils of its class."""
    context = page_context(request, event_id, for_organisers=True)
    event, organiser = context["event"], context["page"].viewer
    if not entrants.may_list(event, organiser):
        return redirect("desk", event_id)
    if ticked := request.POST.getlist("usernames"):
        try:
            with access.organising(event_id, organiser) as locked:
                added = club_events.enter_members(locked, ticked)
        except EventError as error:
            messages.error(request, str(error))
        else:
            report_added(request, event, len(added))
            return redirect("desk", event_id)
    elif request.method == "POST":
        messages.error(request, _("Tick at least one name."))
    context |= {"entrants": entrants.to_tick(event, organiser), "ticked": set(ticked)}
    context["last_time"] = entrants.last_time(event)
    return render(request, "tournaments/members.html", context)
