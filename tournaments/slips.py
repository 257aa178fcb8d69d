"""From the key on a player's slip to their entry."""

from django.utils.translation import gettext as _

from config.common.errors import NotFoundError
from config.common.limits import Limit
from config.common.typed_keys import read_key
from tournaments.models import Entry


def entry_with(typed: str, address: str | None) -> Entry:
    """Only wrong keys are counted, so a whole hall can scan its slips at once.

    Past the limit a right key is refused too, or a guesser could still tell it from the others.
    """
    if key := read_key(typed):
        Limit.WRONG_SLIPS.require_unspent(address)
        if entry := Entry.objects.exclude(slip_key="").filter(slip_key=key).first():
            return entry
        Limit.WRONG_SLIPS.spend(address)
    raise NotFoundError(_("This link seats nobody. Ask the organiser for yours."))
