"""Notes when one browser is dealt the same challenge under two accounts.

That may be a preview, or a family with one tablet. So it costs no rank, and a person decides.
"""

from datetime import date
from typing import Final, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.daily.models import Attempt, Kind

# The games of the browser's latest ranked attempts. It expires when their day closes.
COOKIE: Final = "dailies_dealt"
_GAMES_KEPT: Final = 24


class SecondLook(NamedTuple):
    attempt: Attempt
    # The other account's, or None if that account has since been deleted or become a pupil's.
    earlier: Attempt | None


def suspected(since: date) -> list[SecondLook]:
    """The ranked results that beat an earlier attempt in the same browser, the newest first."""
    noted = Attempt.objects.ranked().filter(challenge__date__gte=since).exclude(earlier_game="")
    others = Attempt.objects.filter(game__in=noted.values("earlier_game"), user__classroom="")
    by_game = {each.game_id: each for each in others.select_related("user")}
    looks = (
        SecondLook(attempt, by_game.get(attempt.earlier_game))
        for attempt in noted.select_related("user", "challenge").order_by("-id")
    )
    return [each for each in looks if _gained(*each)]


def note(attempt: Attempt, request: HttpRequest, response: HttpResponse) -> None:
    """Call it whenever a browser starts or resumes an attempt. Nothing is kept about pupils."""
    if attempt.kind != Kind.RANKED or attempt.user.is_pupil or attempt.is_over:
        return
    dealt = (request.get_signed_cookie(COOKIE, default="") or "").split("-")
    if attempt.game_id in dealt:
        return
    others = attempt.challenge.attempts.filter(game__in=dealt).exclude(user=attempt.user)
    if earlier := others.order_by("id").last():
        Attempt.objects.filter(pk=attempt.pk).update(earlier_game=earlier.game_id)
    response.set_signed_cookie(
        COOKIE,
        "-".join([*filter(None, dealt), attempt.game_id][-_GAMES_KEPT:]),
        max_age=attempt.challenge.closes_at - timezone.now(),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _gained(attempt: Attempt, earlier: Attempt | None) -> bool:
    if earlier is None or earlier.order is None or earlier.hinted:
        return True
    return attempt.order is not None and attempt.order < earlier.order
