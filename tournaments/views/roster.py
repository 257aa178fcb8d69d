from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.visitors import Visitor
from tournaments import roster_import
from tournaments.errors import EventError
from tournaments.models import EntryStatus
from tournaments.roster import LARGEST_FILE
from tournaments.views.common import page_context


class RosterForm(forms.Form):
    names = forms.CharField(
        label="Paste the names",
        help_text="One on each line, or columns copied from a spreadsheet with their header.",
        widget=forms.Textarea({"rows": 8}),
        required=False,
        strip=False,
    )
    file = forms.FileField(
        label="Or choose a file", help_text="CSV, text or .xlsx, up to 1 MB.", required=False
    )

    def content(self) -> bytes:
        file = self.cleaned_data["file"]
        data: bytes = file.read(LARGEST_FILE + 1) if file else self.cleaned_data["names"].encode()
        return data


@login_required
@require_http_methods(["GET", "POST"])
def roster(request: HttpRequest, event_id: str) -> HttpResponse:
    context, user = page_context(request, event_id, for_organisers=True), Visitor.of(request).user
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    try:
        if form.is_valid() and "confirmed" in request.POST:
            public = "public" in request.POST
            added = roster_import.add(event_id, user, form.content(), stay_public=public).names
            waiting = context["event"].entries.filter(status=EntryStatus.WAITING).count()
            note = f" On the waiting list: {waiting}. The cap is in Settings." if waiting else ""
            messages.success(request, f"Added: {len(added)}.{note}")
            return redirect("desk", event_id)
        if form.is_valid():
            context["roster"] = roster_import.preview(event_id, user, form.content())
    except EventError as error:
        form.add_error(None, str(error))
    return render(request, "tournaments/roster.html", context | {"form": form})
