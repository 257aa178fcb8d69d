from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.data import json_file
from accounts.models import User
from accounts.social import relations
from accounts.social.forms import PrivacyForm
from accounts.social.models import Block, Follow


@receiver(signals.guest_became_user)
def hand_over(guest: User, user: User, **kwargs: Any) -> None:
    """Blocks of the guest move too, or signing up would be a way out of one."""
    _move(Block, "blocker", "blocked", guest, user)
    Follow.objects.filter(follower__in=[guest, user], followed__blocked_by__blocker=user).delete()
    _move(Follow, "follower", "followed", guest, user)
    unchosen = PrivacyForm.base_fields.keys() - user.preferences.keys()
    if chosen := {key: guest.preferences[key] for key in unchosen & guest.preferences.keys()}:
        user.change_preferences(chosen)


def _move(model: type[Follow | Block], one: str, other: str, guest: User, user: User) -> None:
    for own, far in (one, other), (other, one):
        rows, known = model.objects.filter(**{own: guest}), model.objects.filter(**{own: user})
        new = rows.exclude(**{far: user}).exclude(**{f"{far}__in": known.values(far)})
        if own == one:
            # The account keeps its own list, and what room is left goes to the guest's newest.
            room = max(0, relations.MOST_PEOPLE - known.count())
            new = rows.filter(pk__in=new.order_by("-id").values("pk")[:room])
        new.update(**{own: user})
        rows.delete()


@receiver(signals.data_requested)
def files_of(user: User, **kwargs: Any) -> dict[str, Iterable[bytes]]:
    """Who follows or blocks the user is other people's data."""
    lists = {
        "following": user.follows.values_list("followed__username", "created_at"),
        "blocked": user.blocks.values_list("blocked__username", "created_at"),
    }
    people = {
        kind: [{"username": name, "since": since} for name, since in rows.order_by("id")]
        for kind, rows in lists.items()
    }
    return {"people.json": json_file(people)}


@receiver(signals.withdrawing)
def cut_ties(user: User, **kwargs: Any) -> None:
    for ties in (user.follows, user.followers, user.blocks, user.blocked_by):
        ties.all().delete()
