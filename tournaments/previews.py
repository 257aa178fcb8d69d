import zoneinfo

from django.utils import timezone
from django.utils.translation import gettext as _

from config.common.direction import isolated
from config.common.templatetags.formats import day
from games.catalogue.previews import public_ruleset, scene_of
from games.previews.content import LinkPreview
from tournaments.models import Status, Tournament


def preview_of_event(event: Tournament) -> LinkPreview:
    if event.private:
        return LinkPreview(_("A SET tournament"), _("Open the link to enter it or to follow it."))
    return LinkPreview(event.name, _description(event), scene_of(public_ruleset(event.ruleset)))


def _description(event: Tournament) -> str:
    if event.status != Status.OPEN:
        return _("See the games and the standings of this SET tournament.")
    if event.starts_at is None:
        return _("This SET tournament is open for entries.")
    start = day(timezone.localtime(event.starts_at, zoneinfo.ZoneInfo(event.time_zone)), "full")
    # Translators: When is a date with a time of day.
    return _("This SET tournament starts on %(when)s.") % {"when": isolated(start)}
