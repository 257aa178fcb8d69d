"""The page that tells visitors what the site stores. Its figures are those that the code uses."""

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.chat.models import DECISIONS_KEPT_DAYS, MESSAGES_KEPT_DAYS
from accounts.tasks import GUESTS_KEPT_FOR
from accounts.visitors import NAME_COOKIE
from games.daily import second_looks


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    context = {
        "contact": settings.CONTACT,
        "has_chat": settings.CHAT != "off",
        "message_days": MESSAGES_KEPT_DAYS,
        "report_days": DECISIONS_KEPT_DAYS,
        "guest_days": GUESTS_KEPT_FOR.days,
        "cookies": _cookies(),
    }
    return render(request, "hosting/privacy.html", context)


def _cookies() -> dict[str, str]:
    return {
        settings.SESSION_COOKIE_NAME: _("Remembers who you are for a year, or until you log out."),
        NAME_COOKIE: _("Remembers your name as a guest for a year, or until you log in."),
        settings.LANGUAGE_COOKIE_NAME: _("Remembers the language that you chose, for a year."),
        settings.CSRF_COOKIE_NAME: _("Keeps other sites from sending forms as you, for a year."),
        CookieStorage.cookie_name: _("Carries a notice to the next page."),
        second_looks.COOKIE: _(
            "Lists your ranked daily challenges until their day closes. If another account plays "
            "the same one in this browser, that is stored, and moderators may see both names."
        ),
    }
