"""Keeps challenges and the queue in step with what happens to people's accounts."""

from collections.abc import Iterable
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts import signals
from accounts.data import json_file
from accounts.models import User
from accounts.social import notices
from accounts.social.models import Block
from games.matchmaking import seating
from games.matchmaking.models import Challenge, ChallengeStatus
from games.matchmaking.serializers import PlayerChallengeSerializer


@receiver(signals.data_requested)
def files_of(user: User, **kwargs: Any) -> dict[str, Iterable[bytes]]:
    rows = PlayerChallengeSerializer(Challenge.objects.visible_to(user), many=True).data
    return {"challenges.json": json_file([dict(row) for row in rows])}


@receiver(signals.guest_became_user)
def hand_over_challenges(guest: User, user: User, **kwargs: Any) -> None:
    with seating.one_at_a_time():
        both = [guest, user]
        Challenge.objects.filter(sender__in=both, recipient__in=both).delete()
        guest.challenges_sent.update(sender=user)
        guest.challenges_received.update(recipient=user)
        notices.nudge()


@receiver(signals.leaving)
def stop_waiting(user: User, **kwargs: Any) -> None:
    with seating.one_at_a_time():
        user.queue_places.all().delete()
        Challenge.objects.filter(sender=user).end(ChallengeStatus.WITHDRAWN)
        Challenge.objects.filter(recipient=user).end(ChallengeStatus.LAPSED)
        notices.nudge()


@receiver(signals.automated)
def stop_looking_for_rated_games(user: User, **kwargs: Any) -> None:
    with seating.one_at_a_time():
        user.queue_places.all().delete()
        Challenge.objects.filter(sender=user, rated=True).end(ChallengeStatus.WITHDRAWN)
        Challenge.objects.filter(recipient=user, rated=True).end(ChallengeStatus.DECLINED)
        notices.nudge()


@receiver(post_save, sender=Block)
def withdraw_from_the_blocked(instance: Block, raw: bool, **kwargs: Any) -> None:
    if raw:
        return
    with seating.one_at_a_time():
        sent = Challenge.objects.filter(sender=instance.blocker_id, recipient=instance.blocked_id)
        sent.end(ChallengeStatus.WITHDRAWN)
        notices.nudge()


@receiver(signals.withdrawing)
def forget_challenges(user: User, **kwargs: Any) -> None:
    user.challenges_sent.all().delete()
    user.challenges_received.all().delete()
