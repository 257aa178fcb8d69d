"""Accounts for people without mail: staff make them, and hand out one-time links."""

import re
from collections.abc import Iterable
from datetime import timedelta
from typing import Any, Final

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.handed_out import note_links
from accounts.links import password_link
from accounts.models import User, name_key
from accounts.names import clean_username
from accounts.resets import lift_lockout
from accounts.visitors import Visitor
from config.common.address import invitation_address, is_local
from config.common.pasted_text import without_address, without_invisible, without_list_mark

MOST_AT_ONCE: Final = 200


def may_reset(staff: User, user: User) -> bool:
    """Whether `staff` may make a password link for `user`, with which they could log in."""
    outranks = staff.is_superuser or not (user.is_staff or user.is_superuser)
    has_password = not (user.is_guest or user.is_pupil)
    return staff.has_perm("accounts.change_user") and outranks and user.is_active and has_password


def _as_username(typed: str) -> str:
    typed = without_address(without_invisible(typed))
    # Without a space, "7.Ada" is a username already and no line of a numbered list.
    if typed.split()[1:]:
        typed = without_list_mark(typed)
    if len(re.findall("[,;]", typed.strip(",;"))) > 1:
        raise ValidationError(_("Put each name on a line of its own."))
    return re.sub(r"[\s,;]+", ".", re.sub("['’]", "", typed)).strip(".")


class BulkForm(forms.Form):
    names = forms.CharField(
        label=gettext_lazy("Names"),
        widget=forms.Textarea({"rows": 10}),
    )
    reset = forms.BooleanField(
        label=gettext_lazy("These accounts exist, and need a new password"),
        help_text=gettext_lazy(
            "Whoever gets the slip takes over the account, so be sure that it is theirs. "
            "Earlier slips stop working now. The old password, sessions and API tokens "
            "end when the slip is used."
        ),
        required=False,
    )

    def __init__(self, staff: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["names"].help_text = _(
            "One on each line, up to %(most)s. “Ada King” becomes Ada.King."
        ) % {"most": MOST_AT_ONCE}
        self.staff = staff
        self.users: dict[str, User] = {}

    def clean(self) -> None:
        lines = self.cleaned_data.get("names", "").splitlines()
        names = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
        if len(names) > MOST_AT_ONCE:
            fault = ngettext(
                "Give %(count)s name at most.", "Give %(count)s names at most.", MOST_AT_ONCE
            )
            raise ValidationError({"names": fault % {"count": MOST_AT_ONCE}})
        for number, typed in names:
            try:
                self._add(_as_username(typed))
            except ValidationError as error:
                # Translators: The fault is a whole sentence.
                fault = _("Line %(number)s, “%(name)s”: %(fault)s")
                place = {"number": number, "name": typed[:40], "fault": error.messages[0]}
                self.add_error("names", fault % place)

    def _add(self, name: str) -> None:
        if (key := name_key(name)) in self.users:
            raise ValidationError(_("That name is in the list twice."))
        user = User.objects.filter(name_key=key).first()
        if not self.cleaned_data["reset"]:
            if user:
                raise ValidationError(
                    _("That name is taken. Add an initial or a number to make it different.")
                )
            self.users[key] = User(username=clean_username(name))
        elif user is None or user.is_pupil:
            raise ValidationError(_("There is no such account."))
        elif may_reset(self.staff, user):
            self.users[key] = user
        else:
            raise ValidationError(_("You cannot reset this account's password."))

    @transaction.atomic
    def save(self) -> list[User]:
        return [
            user if user.pk else User.objects.create_user(user.username)
            for user in self.users.values()
        ]


@login_required
@require_http_methods(["GET", "POST"])
@never_cache
def make_accounts(request: HttpRequest) -> HttpResponse:
    staff = Visitor.of(request).as_player()
    if not staff.has_perm("accounts.add_user"):
        raise PermissionDenied
    posted = request.POST if request.method == "POST" else None
    form = BulkForm(staff, posted, initial={"reset": "reset" in request.GET})
    if form.is_valid():
        return link_slips(request, form.save(), are_new=not form.cleaned_data["reset"])
    return render(request, "accounts/bulk.html", {"form": form})


def link_slips(request: HttpRequest, users: Iterable[User], *, are_new: bool) -> HttpResponse:
    users, address = list(users), invitation_address(request)
    staff = Visitor.of(request).as_player()
    note_links(staff, users, are_new=are_new)
    slips = [(user, password_link(user, address)) for user in users]
    for user in users:
        lift_lockout(request, user)
    context = {"slips": slips, "address": address, "only_local": is_local(address)}
    context["are_new"] = are_new
    context["until"] = timezone.now() + timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    return render(request, "accounts/slips.html", context)
