"""Which games are somebody's own, and which may be listed for them."""

from django.db.models import Q, QuerySet

from accounts import privacy
from accounts.models import User
from games.models import Game, Seat


def games_of(user: User) -> QuerySet[Game]:
    return Game.objects.filter(played_by(user))


def played_by(user: User, **seat: object) -> Q:
    return Q(id__in=Seat.objects.filter(user=user, **seat).values("game")) | Q(keeper=user)


def listed_games(user: User | None) -> QuerySet[Game]:
    """Private games are listed only for those who play in them."""
    own = played_by(user) & privacy.seen_by(user) if user else Q()
    return Game.objects.filter(Q(private=False) | own)
