"""The programs that somebody could play now."""

from django.db.models import Q, QuerySet

from accounts import privacy
from accounts.models import User
from accounts.social import presence


def to_challenge(viewer: User | None) -> QuerySet[User]:
    """Those that are online, do not hide it, and take everybody's challenges."""
    online = presence.online()
    here = set(User.objects.programs().filter(pk__in=online).values_list("pk", flat=True))
    if not here:
        return User.objects.none().order_by("name_key")
    choosy = User.objects.filter(pk__in=here, preferences__challenges__in=["following", "nobody"])
    shown = privacy.peers_of(viewer).filter(pk__in=here - presence.hidden_among(here))
    if viewer:
        shown = shown.exclude(Q(pk=viewer.pk) | Q(pk__in=viewer.blocks.values("blocked")))
    return shown.exclude(pk__in=choosy).order_by("name_key")
