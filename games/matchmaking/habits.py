"""What a returning player usually plays."""

from collections import Counter
from typing import Final

from accounts.models import User
from games.catalogue.gentle import is_gentle
from games.models import Ruleset
from games.rules.ruleset import Rules

GAMES_LOOKED_AT: Final = 20


def usual_ruleset(user: User) -> Ruleset | None:
    """The commonest in the latest games that they chose themselves. A tie goes to the newer."""
    latest = user.results.order_by("-ended_at").values_list(
        "ruleset", "game__daily", "game__tournament", "game__practice"
    )
    played = Counter(slug for slug, *occasion in latest[:GAMES_LOOKED_AT] if not any(occasion))
    # One of them may have been deleted, or made private by its owner.
    known = Ruleset.objects.listed_for(user).in_bulk(played, field_name="slug")
    return next((known[slug] for slug, _ in played.most_common() if slug in known), None)


def last_played_gently(user: User, ruleset: Ruleset) -> bool:
    """Whether their latest game of it was a gentle one. With no such game, they are still new."""
    latest = user.results.filter(ruleset=ruleset.slug).order_by("-ended_at")
    keys = latest.values_list("game__rules", flat=True).first()
    return keys is None or is_gentle(Rules.from_keys(keys))
