"""The site's sections, and which of them a page is in."""

from dataclasses import dataclass

from django import template
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

register = template.Library()


@dataclass(frozen=True)
class Section:
    url_name: str
    label: StrOrPromise
    # A page is in the section if the first part of its address is one of these.
    folders: tuple[str, ...]


# Always in sight. On a phone each has the icon `#icon-URL_NAME`.
FIRST = (
    Section("home", pgettext_lazy("verb", "Play"), ("", "games", "offline")),
    # Translators: Short for “daily challenge”.
    Section("daily", _("Daily"), ("daily",)),
    Section("lobby", _("Lobby"), ("lobby",)),
    Section("tutorial", _("Learn"), ("learn", "checker", "drills", "progress")),
)
# In a menu, unless the window is wide.
MORE = (
    Section("tournaments", _("Tournaments"), ("tournaments",)),
    Section("clubs", _("Clubs"), ("clubs", "classes")),
    Section("rankings", _("Rankings"), ("rankings", "bests", "team-bests")),
    Section("catalogue", _("Variants"), ("rulesets", "designer")),
)
FOR_PUPILS = tuple(section for section in FIRST if section.url_name != "lobby")
_FOLDERS = {folder for section in FIRST + MORE for folder in section.folders}
# The pages to which the menu under the visitor's name leads.
ACCOUNT_FOLDERS = ("accounts", "users", "reports", "card")


@register.inclusion_tag("_site_nav.html", takes_context=True)
def site_nav(context: template.Context, *, for_pupil: bool) -> dict[str, object]:
    return {
        "first": FOR_PUPILS if for_pupil else FIRST,
        "more": () if for_pupil else MORE,
        # It is in the key of a cache, which made-up addresses must not fill.
        "folder": folder if (folder := _folder(context)) in _FOLDERS else None,
    }


@register.simple_tag(takes_context=True)
def in_account_menu(context: template.Context) -> bool:
    return _folder(context) in ACCOUNT_FOLDERS


def _folder(context: template.Context) -> str | None:
    """Error pages are made without the request, and are in no section."""
    request = context.get("request")
    return request.path_info.split("/")[1] if request else None
