"""The page for finding players, with whom you follow and block, and the buttons for both."""

from typing import Any, Final

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.social import presence, relations
from accounts.social.forms import PrivacyForm, SearchForm
from accounts.visitors import Visitor
from config.common.paging import page_of

FOUND_ON_A_PAGE: Final = 20

_ACTIONS: Final = {
    "follow": relations.follow,
    "unfollow": relations.unfollow,
    "block": relations.block,
    "unblock": relations.unblock,
}


@require_safe
@never_cache
def people(request: HttpRequest) -> HttpResponse:
    form, user = SearchForm(request.GET), Visitor.of(request).user
    context = _own_lists(user) if user else {}
    if form.is_valid():
        found = relations.search(form.cleaned_data["search"], user)
        context["page"] = page_of(found, request.GET.get("cursor"), FOUND_ON_A_PAGE)
    if user:
        listed = [*context["following"], *(context["page"].rows if "page" in context else ())]
        context["followers"] = relations.followers_among(user, listed)
    return render(request, "social/people.html", context)


def _own_lists(user: User) -> dict[str, Any]:
    online = relations.visible_to(user, presence.online())
    following = sorted(relations.followed_by(user), key=lambda each: each.pk not in online)
    return {
        "online": online,
        # Dictionaries, since each row asks whether its person is in these lists.
        "following": dict.fromkeys(following).keys(),
        "blocked": dict.fromkeys(relations.blocked_by(user)).keys(),
        "privacy": PrivacyForm(initial={"challenges": "everybody"} | user.preferences),
    }


@require_POST
def change_relation(request: HttpRequest, username: str) -> HttpResponse:
    user, other = Visitor.of(request).user, relations.named(username)
    if user is None:
        return redirect_to_login(other.get_absolute_url())
    if (action := _ACTIONS.get(request.POST.get("action", ""))) is None:
        raise BadRequest
    try:
        action(user, other)
    except relations.RelationError as error:
        messages.error(request, str(error))
    back = request.POST.get("next", "")
    is_here = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_here else other)


@require_POST
def change_privacy(request: HttpRequest) -> HttpResponse:
    form, user = PrivacyForm(request.POST), Visitor.of(request).user
    if user is None:
        return redirect_to_login(reverse("people"))
    if not form.is_valid():
        raise BadRequest
    user.change_preferences(form.cleaned_data)
    messages.success(request, _("Your choices are saved."))
    return redirect("people")
