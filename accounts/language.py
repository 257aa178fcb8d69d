"""The language of a visitor's pages and answers. An account keeps it, and for a guest a cookie."""

from collections.abc import Callable, Mapping

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from accounts.friendly_names import all_friendly_names, friendly_name
from accounts.models import User
from accounts.visitors import Visitor
from config.common.languages import choose_language, is_offered


def sends_token(headers: Mapping[str, str]) -> bool:
    return headers.get("authorization", "").lower().startswith("bearer")


def language_for(user: User | None, headers: Mapping[str, str], cookies: Mapping[str, str]) -> str:
    """A program's language must not change when its owner picks another in the browser."""
    accepted = headers.get("accept-language", "")
    if sends_token(headers):
        return choose_language(None, {}, accepted)
    return choose_language(user and user.preferences.get("language"), cookies, accepted)


class PreferredLanguageMiddleware:
    """Corrects the choice of Django's LocaleMiddleware, which knows no preferences or tokens."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/strings/"):
            # The address names the language, and a look at the session would spoil its caching.
            return self.get_response(request)
        user = Visitor.of(request).user
        request.LANGUAGE_CODE = language_for(user, request.headers, request.COOKIES)
        translation.activate(request.LANGUAGE_CODE)
        return self.get_response(request)


@require_POST
def change_language(request: HttpRequest) -> HttpResponse:
    """Leads back to the page whose menu was used."""
    if not is_offered(language := request.POST.get("language")):
        raise BadRequest
    visitor, response = Visitor.of(request), set_language(request)
    if visitor.user:
        visitor.user.change_preferences({"language": language})
    elif visitor.name in all_friendly_names():
        # They have neither chosen this name nor played under it.
        with translation.override(language):
            visitor.rename(friendly_name())
    if visitor.is_registered:
        # The next person at this browser should not get this account's language.
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
    return response
