from typing import Final

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User

MOST_RULESETS_EACH: Final = 100


def why_cannot_add(user: User) -> str | None:
    if user.is_guest:
        return _("Saving a ruleset needs an account.")
    if user.is_pupil:
        return _("You may not do that.")
    if user.rulesets.count() >= MOST_RULESETS_EACH:
        return ngettext(
            "An account keeps %(count)s ruleset at most. Delete one first.",
            "An account keeps %(count)s rulesets at most. Delete one first.",
            MOST_RULESETS_EACH,
        ) % {"count": MOST_RULESETS_EACH}
    return None
