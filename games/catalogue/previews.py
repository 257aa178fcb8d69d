from django.utils.translation import gettext as _

from config.common.direction import isolated
from games.catalogue.pictures import picture_of
from games.models import Ruleset
from games.previews.content import A_SET, LinkPreview, Scene


def preview_of_ruleset(ruleset: Ruleset) -> LinkPreview:
    invitation = _("Read its rules, and play it alone or with friends.")
    if not ruleset.public:
        return LinkPreview(_("A variant of SET"), invitation)
    # Translators: The title of a link in a chat, as in "Ultra, a variant of SET".
    title = _("%(variant)s, a variant of SET") % {"variant": isolated(ruleset.shown_name)}
    return LinkPreview(title, ruleset.shown_description or invitation, scene_of(ruleset))


def public_ruleset(slug: str) -> Ruleset | None:
    return Ruleset.objects.filter(slug=slug, public=True).first()


def scene_of(ruleset: Ruleset | None, figure: str = "") -> Scene:
    """The cards of a ruleset's picture in the catalogue, which come from no game."""
    rows = picture_of(ruleset).rows if ruleset else []
    cards = [[each.card for each in row] for row in rows if row]
    return Scene(cards or A_SET, figure)
