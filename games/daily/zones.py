"""Each attempt keeps the zone that its player was in, so that their past days never move."""

from contextlib import suppress

from django.core.exceptions import ValidationError

from accounts.models import User
from config.common.zones import validate_zone


def zone_of(user: User, on_device: str = "") -> str:
    """The zone that they chose, else their device's, else that of their last attempt, if any."""
    for name in (user.preferences.get("time_zone", ""), on_device):
        # A browser may know a zone that this server does not, which must not keep it from playing.
        with suppress(ValidationError):
            validate_zone(name)
            return str(name)
    return user.attempts.order_by("id").values_list("time_zone", flat=True).last() or ""


def fill_in(user: User, zone: str) -> None:
    """The first zone that is known of a player stands for their attempts before it."""
    if zone:
        user.attempts.filter(time_zone="").update(time_zone=zone)
