from accounts import signals
from accounts.models import User


def ban(user: User) -> None:
    """Call it outside any transaction, since the user's resignations go through the write path."""
    user.is_active = False
    user.save(update_fields=["is_active"])
    signals.leaving.send(User, user=user)
