"""What organisers do to a season. Its pages and its API both come through here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Final

from django.core.exceptions import ValidationError
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from config.common.api.errors import ApiError
from tournaments import running, setup
from tournaments.clubs import access
from tournaments.clubs.models import Club, Season
from tournaments.clubs.seasons.fixtures import IS_CLOSED
from tournaments.models import Status, Tournament

SEASONS_OF_A_CLUB: Final = 200
MOST_PLACES: Final = 256
MOST_POINTS: Final = 10_000


def validate_points(points: Sequence[int]) -> None:
    if not 1 <= len(points) <= MOST_PLACES:
        raise ValidationError(_("Give points for 1 to %(most)s places.") % {"most": MOST_PLACES})
    if not all(0 <= each <= MOST_POINTS for each in points) or not any(points):
        fault = _("Points are whole numbers from 0 to %(most)s, and first place needs some.")
        raise ValidationError(fault % {"most": MOST_POINTS})
    if list(points) != sorted(points, reverse=True):
        raise ValidationError(_("Begin with first place. No later place can earn more."))


def create(
    club: Club, by: User, values: Mapping[str, Any], events: Iterable[Tournament] = ()
) -> Season:
    with access.changing(club):
        if club.seasons.count() >= SEASONS_OF_A_CLUB:
            detail = _("A club’s limit of seasons is %(most)s.") % {"most": SEASONS_OF_A_CLUB}
            raise ApiError(409, "too_many_seasons", detail)
        season = club.seasons.create(**values)
        for event in sorted(events, key=lambda event: event.id):
            _set_season(event.id, season, by)
    return season


def edit(season: Season, by: User, values: Mapping[str, Any]) -> None:
    """`closed` closes or reopens it. How a closed season was scored cannot be changed."""
    with _changing(season):
        if values.get("closed") is False:
            season.closed_at = None
        for name in values.keys() & {"name", "points", "best"}:
            if season.closed_at and name != "name" and values[name] != getattr(season, name):
                raise ApiError(409, "season_closed", str(IS_CLOSED))
            setattr(season, name, values[name])
        if values.get("closed") and not season.closed_at:
            # Or they would change its champion later. One that is being played is let finish.
            for event in season.events.filter(status=Status.OPEN).order_by("id"):
                _set_season(event.id, None, by)
            season.closed_at = timezone.now()
        season.save()


def delete(season: Season) -> None:
    """Its events stay, with their results."""
    with _changing(season):
        season.delete()


def put_in(season: Season, event_id: str, by: User) -> None:
    with _changing(season):
        _set_season(get_object_or_404(Tournament, club=season.club_id, pk=event_id).id, season, by)


def take_out(season: Season, event_id: str, by: User) -> None:
    with _changing(season):
        _set_season(get_object_or_404(season.events, pk=event_id).id, None, by)


@contextmanager
def _changing(season: Season) -> Iterator[None]:
    with access.changing(season.club):
        get_object_or_404(Season, pk=season.pk)
        season.refresh_from_db(fields=["name", "points", "best", "closed_at"])
        yield


def _set_season(event_id: str, season: Season | None, by: User) -> None:
    try:
        with running.changing(event_id, by) as event:
            setup.change(event, {"season": season})
    except ValidationError as error:
        raise ApiError(409, "season_refused", " ".join(error.messages)) from None
