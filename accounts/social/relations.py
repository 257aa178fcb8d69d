"""Finding people, following them and blocking them."""

from collections.abc import Collection, Set
from typing import Final

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts import privacy
from accounts.models import User, name_key
from accounts.social import notices, presence
from accounts.social.models import Block, Follow
from config.common.limits import Limit
from config.common.locks import Lock

# For each of the two lists. It also bounds what one reader costs the lobby.
MOST_PEOPLE: Final = 500


class RelationError(Exception):
    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(detail)
        self.status, self.code = status, code


def named(username: str) -> User:
    return get_object_or_404(User.objects.named(username), is_deleted=False)


def search(start: str, viewer: User | None = None) -> QuerySet[User]:
    registered = privacy.peers_of(viewer).filter(is_guest=False, is_active=True)
    return registered.filter(name_key__startswith=name_key(start)).order_by("name_key")


def followed_by(user: User) -> QuerySet[User]:
    return User.objects.filter(followers__follower=user, is_active=True).order_by("name_key")


def blocked_by(user: User) -> QuerySet[User]:
    return User.objects.filter(blocked_by__blocker=user).order_by("name_key")


def follows_of(follower_ids: Collection[int]) -> QuerySet[Follow]:
    """The follows that may show where somebody is.

    A block leaves the other's follow in place, or they would notice. The blocker just looks away.
    """
    blocks = Block.objects.filter(blocker=OuterRef("followed"), blocked=OuterRef("follower"))
    return Follow.objects.filter(~Exists(blocks), follower__in=follower_ids)


def followers_among(user: User, people: Collection[User]) -> set[int]:
    return set(user.followers.filter(follower__in=people).values_list("follower", flat=True))


def visible_to(user: User, among: Set[int] | None = None) -> set[int]:
    """The ids of those whom the user follows, and may see online or in a game."""
    followed = set(follows_of([user.pk]).values_list("followed", flat=True))
    if among is not None:
        followed &= among
    return followed - presence.hidden_among(followed)


@transaction.atomic
def follow(user: User, other: User) -> None:
    _prepare_to_add(user, other, followed_by(user))
    if user.blocks.filter(blocked=other).exists():
        raise RelationError(409, "blocked", _("You have blocked this player. Unblock them first."))
    Follow.objects.get_or_create(follower=user, followed=other)


def unfollow(user: User, other: User) -> None:
    Limit.RELATIONS.spend(user.pk)
    user.follows.filter(followed=other).delete()


@transaction.atomic
def block(user: User, other: User) -> None:
    _prepare_to_add(user, other, blocked_by(user))
    user.follows.filter(followed=other).delete()
    Block.objects.get_or_create(blocker=user, blocked=other)
    notices.nudge()


def unblock(user: User, other: User) -> None:
    Limit.RELATIONS.spend(user.pk)
    user.blocks.filter(blocked=other).delete()


def _prepare_to_add(user: User, other: User, listed: QuerySet[User]) -> None:
    """Check that `other` may join a list, and keep other changes to the lists out until commit."""
    Limit.RELATIONS.spend(user.pk)
    if other == user:
        raise RelationError(400, "yourself", _("You cannot follow or block yourself."))
    if not privacy.are_peers(user, other):
        raise RelationError(403, "permission_denied", _("You may not do that."))
    if not other.is_active:
        raise RelationError(409, "account_closed", _("This account is closed."))
    # A block withdraws challenges under this lock, and a guest's hand-over moves lists under it.
    Lock.MATCHMAKING.take()
    if User.objects.filter(pk__in=[user.pk, other.pk]).count() < 2:
        raise Http404
    if listed.exclude(pk=other.pk).count() >= MOST_PEOPLE:
        # Translators: The list of those whom you follow, or of those whom you have blocked.
        detail = _("This list’s limit of people is %(most)s. Take somebody off it first.")
        raise RelationError(409, "list_full", detail % {"most": MOST_PEOPLE})
