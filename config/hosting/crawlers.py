"""What search engines are told: where not to go, and which pages there are."""

from collections.abc import Iterator
from typing import Any, Final
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.sitemaps import Sitemap, views
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from config.common.address import invitation_address
from games.daily import schedule
from games.models import Ruleset
from tournaments.clubs.models import Club
from tournaments.models import Tournament

MOST_OF_A_KIND: Final = 1000
_MAIN_PAGES: Final = (
    *("home", "daily", "daily_archive", "lobby", "tournaments", "clubs", "rankings"),
    *("solo_rankings", "catalogue", "tutorial", "drills", "checker", "api_docs", "privacy"),
)
# Games and profiles are not here. They say `noindex` themselves, and a crawler that was kept from
# them would neither read that nor make their link previews.
_CLOSED: Final = ("/accounts/", "/admin/", "/api/", "/card/", "/designer/", "/s/")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    rules = ["Disallow: /"]
    if settings.GUESTS_WELCOME:
        rules = [
            f"Allow: {reverse('api_docs')}",
            *(f"Disallow: {path}" for path in _CLOSED),
            f"Sitemap: {invitation_address(request)}{reverse('sitemap')}",
        ]
    return HttpResponse("\n".join(["User-agent: *", *rules, ""]), "text/plain")


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    return views.sitemap(request, {"pages": PublicPages(invitation_address(request))})


class PublicPages(Sitemap[str]):
    def __init__(self, address: str) -> None:
        self.protocol, self.domain = urlsplit(address)[:2]

    def get_domain(self, site: Any = None) -> str:
        return self.domain

    def items(self) -> list[str]:
        return [*map(reverse, _MAIN_PAGES), *_public_things()]

    def location(self, item: str) -> str:
        return item


def _public_things() -> Iterator[str]:
    for rows in (
        Ruleset.objects.listed_for(None),
        schedule.so_far().filter(closed=True).order_by("-date"),
        Tournament.objects.listed_for(None).order_by("-created_at"),
        Club.objects.directory(None),
    ):
        for each in rows[:MOST_OF_A_KIND]:
            yield each.get_absolute_url()
