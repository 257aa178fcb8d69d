from typing import Final

from accounts.models import User

MOST_RULESETS_EACH: Final = 100


def why_cannot_add(user: User) -> str | None:
    if user.is_guest:
        return "Saving a ruleset needs an account."
    if user.rulesets.count() >= MOST_RULESETS_EACH:
        return f"An account keeps {MOST_RULESETS_EACH} rulesets at most. Delete one first."
    return None
