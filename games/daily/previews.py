from django.utils.translation import gettext as _

from games.daily.models import Challenge
from games.previews.content import HIDDEN_TABLE, LinkPreview, Scene


def preview_of_daily(challenge: Challenge | None = None) -> LinkPreview:
    """The cards lie face down even after the day, since anybody can still play it."""
    description = _("A new SET puzzle every day. How fast can you find all the sets?")
    if challenge is None:
        return LinkPreview(_("The daily SET challenge"), description, Scene(HIDDEN_TABLE))
    title = _("Tercet daily: %(challenge)s") % {"challenge": challenge.title}
    return LinkPreview(title, description, Scene(HIDDEN_TABLE, f"#{challenge.number}"))
