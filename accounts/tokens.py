"""The page on which people make and revoke their API tokens."""

from datetime import timedelta
from typing import Final, Self

from allauth.account.decorators import reauthentication_required
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import Scope, Token, User
from accounts.names import validate_printable
from accounts.visitors import Visitor

MOST_TOKENS_EACH: Final = 50


def _lifetimes() -> list[tuple[str, str]]:
    limited = [
        (str(days), ngettext("In %(count)s day", "In %(count)s days", days) % {"count": days})
        for days in (7, 30, 90, 365)
    ]
    return [("", pgettext("a token expires", "Never")), *limited]


class TokenForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name"),
        max_length=100,
        validators=[validate_printable],
        # Translators: Under the name of a new API token.
        help_text=gettext_lazy("What it is for."),
    )
    # Not `compete`: only whoever runs the site may let a program into the rankings.
    scopes = forms.MultipleChoiceField(
        label=gettext_lazy("Scopes"),
        choices={
            # Translators: Do not translate "read".
            Scope.READ: gettext_lazy("read: your profile, and your private games"),
            # Translators: Do not translate "play".
            Scope.PLAY: gettext_lazy("play: casual games, your rulesets and preferences"),
            # Translators: Do not translate "organise".
            Scope.ORGANISE: gettext_lazy("organise: your tournaments"),
        },
        initial=[Scope.READ],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": gettext_lazy("Choose at least one.")},
    )
    days = forms.TypedChoiceField(
        label=gettext_lazy("Expires"),
        choices=_lifetimes,
        coerce=int,
        required=False,
    )

    def offer_to(self, user: User) -> Self:
        if user.is_staff:
            # Translators: Do not translate "moderate".
            label = _("moderate: reports, mutes and bans")
            self.fields["scopes"].choices += [(Scope.MODERATE, label)]  # type: ignore[attr-defined]
        return self

    def issue(self, user: User) -> str | None:
        if user.tokens.count() >= MOST_TOKENS_EACH:
            fault = ngettext(
                "An account has %(count)s token at most. Revoke one.",
                "An account has %(count)s tokens at most. Revoke one.",
                MOST_TOKENS_EACH,
            )
            self.add_error(None, fault % {"count": MOST_TOKENS_EACH})
            return None
        name, scopes, days = map(self.cleaned_data.__getitem__, self.fields)
        # Names are unique, which also keeps a reload of the page from making a second token.
        if user.tokens.filter(name=name).exists():
            self.add_error(
                "name", _("You have a token of that name. Revoke it, or choose another.")
            )
            return None
        return Token.issue(user, name, scopes, timezone.now() + timedelta(days) if days else None)


@login_required
@reauthentication_required(allow_get=False)  # type: ignore[untyped-decorator]
@require_http_methods(["GET", "POST"])
@never_cache
def token_page(request: HttpRequest) -> HttpResponse:
    user = Visitor.of(request).as_player()
    form = TokenForm(request.POST or None).offer_to(user)
    secret = form.issue(user) if form.is_valid() else None
    context = {
        "secret": secret,
        "form": TokenForm().offer_to(user) if secret else form,
        "tokens": user.tokens.order_by("-id"),
    }
    return render(request, "accounts/tokens.html", context)


@login_required
@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(Visitor.of(request).as_player().tokens, pk=token_id)
    token.delete()
    messages.success(request, _("The token “%(name)s” is revoked.") % {"name": token.name})
    return redirect("tokens")
