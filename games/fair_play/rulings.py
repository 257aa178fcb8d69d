"""What a moderator may see and decide."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from games.fair_play.ladders import games_between
from games.fair_play.models import Kind, Ruling, Suspicion, SuspicionQuerySet
from games.models import Review
from games.play import moderation


def may_rule(user: User) -> bool:
    return user.is_staff and user.has_perm("games.change_game")


def listed_for(staff: User, *, decided: bool = False) -> QuerySet[Suspicion]:
    """The newest first."""
    rows = _judged_by(staff).select_related("user", "other", "ruled_by", "game").order_by("-id")
    return rows.exclude(ruling="") if decided else rows.undecided()


@transaction.atomic
def rule(staff: User, suspicion_id: int, ruling: Ruling) -> None:
    """One that is already decided stays as it is. The admin can still undo its effect."""
    suspicion = get_object_or_404(_judged_by(staff), pk=suspicion_id)
    still_open = Suspicion.objects.filter(pk=suspicion.pk, ruling="")
    if not still_open.update(ruling=ruling, ruled_by=staff, ruled_at=timezone.now()):
        return
    if suspicion.game_id:
        ids = [suspicion.game_id]
    else:
        ids = list(games_between(suspicion).values_list("id", flat=True))
    if ruling == Ruling.VOID:
        moderation.correct(ids, voided=True)
    elif suspicion.kind == Kind.TOO_FAST:
        moderation.correct(ids, review=Review.CLEARED)


def _judged_by(staff: User) -> SuspicionQuerySet:
    """Nobody judges a case of their own."""
    if not may_rule(staff):
        raise PermissionDenied
    return Suspicion.objects.exclude(user=staff).exclude(other=staff)
