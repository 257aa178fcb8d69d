"""Turning an account into a program's, which is for good."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import signals
from accounts.models import User
from config.common.limits import Limit


class AutomationError(Exception):
    def __init__(self, code: str, detail: str, status: int) -> None:
        super().__init__(detail)
        self.code, self.status = code, status


def require_possible(user: User) -> None:
    if user.is_guest:
        raise AutomationError(
            "needs_account", _("Guests cannot do that: it needs an account."), 403
        )
    if user.is_pupil:
        raise AutomationError("pupil", _("A pupil’s account cannot become a program’s."), 403)
    if any(answer for _receiver, answer in signals.rated_games_requested.send(User, user=user)):
        detail = _("This account has a rated game. Make a new account for the program.")
        raise AutomationError("has_rated_games", detail, 409)


def automate(user: User) -> None:
    """Call it outside any transaction. Raises `AutomationError`. Repeating it does no harm."""
    Limit.COMMANDS.spend(user.pk)
    with transaction.atomic():
        user.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))
        if user.is_automated:
            return
        signals.automation_starting.send(User, user=user)
        require_possible(user)
        user.is_automated = True
        user.save(update_fields=["is_automated"])
    signals.automated.send(User, user=user)
