"""What a device needs to know to install the site."""

from typing import Any, Final

from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, get_language_bidi, pgettext
from django.utils.translation import gettext as _

# The light theme's `--page`. Once a page is open, `theme.js` gives the colour of the theme in use.
PAGE_COLOR: Final = "#f5f2ea"


def manifest() -> dict[str, Any]:
    start_the_daily = reverse("daily") + "?start"
    shortcuts = {
        start_the_daily: _("Daily challenge"),
        reverse("home"): pgettext("verb", "Play"),
        reverse("offline"): _("Play offline"),
    }
    return {
        "id": "/",
        "name": "Tercet",
        "short_name": "Tercet",
        "description": _("Play the card game SET live with friends, from a link."),
        "lang": get_language(),
        "dir": "rtl" if get_language_bidi() else "ltr",
        "categories": ["games"],
        "start_url": start_the_daily,
        "scope": "/",
        "display": "standalone",
        "background_color": PAGE_COLOR,
        "theme_color": PAGE_COLOR,
        "icons": [_icon("app", 192), _icon("app", 512), _icon("maskable", 512, "maskable")],
        "shortcuts": [
            {"name": name, "url": url, "icons": [_icon("app", 192)]}
            for url, name in shortcuts.items()
        ],
    }


def _icon(name: str, size: int, purpose: str = "any") -> dict[str, str]:
    source = static(f"icons/{name}-{size}.png")
    return {"src": source, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
