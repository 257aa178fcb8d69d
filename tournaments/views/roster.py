import re

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.visitors import Visitor
from tournaments import entries, roster_import
from tournaments.clubs.matching import Answer, Answers
from tournaments.errors import EventError
from tournaments.roster import RosterError
from tournaments.roster.forms import RosterForm
from tournaments.roster.parameters import ChoicesQuery
from tournaments.views.common import page_context, report_added


@login_required
@require_http_methods(["GET", "POST"])
@never_cache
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
        given = _answers_in(request.POST)
        try:
            answers = Answers(given, accepts_suggestions=True)
            preview, matching = roster_import.show(event_id, user, data, query.choices, answers)
            context |= {"preview": preview, "matching": matching}
            if "confirmed" in request.POST:
                if preview.question:
                    raise RosterError(preview.question)
                public = "public" in request.POST
                added = roster_import.enter(
                    event_id, user, matching.read, Answers(given), stay_public=public
                )
                report_added(request, context["event"], len(added.people))
                return redirect("desk", event_id)
        except EventError as error:
            if "preview" in context:
                messages.error(request, str(error))
            else:
                form.add_error(None, str(error))
    return render(request, "tournaments/roster.html", context | {"form": form})


def _answers_in(sent: QueryDict) -> list[Answer]:
    fields = (re.fullmatch(r"member-([0-9]{1,9})-([0-9]{1,10})", name) for name in sent)
    return [Answer(int(each[1]), sent.get(each[0], ""), int(each[2])) for each in fields if each]
