from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.visitors import Visitor
from tournaments import entries, roster_import
from tournaments.errors import EventError
from tournaments.models import EntryStatus, Tournament
from tournaments.roster.forms import RosterForm
from tournaments.roster.parameters import ChoicesQuery
from tournaments.views.common import page_context


@login_required
@require_http_methods(["GET", "POST"])
def roster(request: HttpRequest, event_id: str) -> HttpResponse:
    context, user = page_context(request, event_id, for_organisers=True), Visitor.of(request).user
    try:
        entries.require_typed_names(context["event"])
    except EventError as error:
        messages.error(request, str(error))
        return redirect("desk", event_id)
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    if form.is_valid():
        query, data = ChoicesQuery(data=request.GET), form.content()
        if not query.is_valid():
            raise BadRequest
        try:
            if "confirmed" in request.POST:
                public = "public" in request.POST
                added = roster_import.add(event_id, user, data, query.choices, stay_public=public)
                messages.success(request, _report(context["event"], len(added.names)))
                return redirect("desk", event_id)
            context["preview"] = roster_import.show(event_id, user, data, query.choices)
        except EventError as error:
            form.add_error(None, str(error))
    return render(request, "tournaments/roster.html", context | {"form": form})


def _report(event: Tournament, added: int) -> str:
    if waiting := event.entries.filter(status=EntryStatus.WAITING).count():
        text = _("Added: %(added)d. On the waiting list: %(waiting)d. The cap is in Settings.")
        return text % {"added": added, "waiting": waiting}
    return _("Added: %(added)d.") % {"added": added}
