"""What challenges and the queue have to tell people. `slots/notices.html` puts it in words."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any, Final

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from accounts.social.notices import Notice, notices_requested
from games.matchmaking.models import (
    Challenge,
    ChallengeStatus,
    Pairing,
    QueuePlace,
    from_somebody_blocked,
)
from games.models import Game, Ruleset
from games.play import store

# How long a sender is told that their challenge was declined or has lapsed.
ENDING_SHOWN_FOR: Final = timedelta(minutes=2)


@receiver(notices_requested)
def matchmaking_notices(user_id: int | None = None, **kwargs: Any) -> list[Notice]:
    games, challenges = Game.objects.all(), Challenge.objects.all()
    places = QueuePlace.objects.all()
    if user_id is not None:
        games = games.filter(seats__user=user_id, seats__score__isnull=True)
        challenges = challenges.filter(Q(sender=user_id) | Q(recipient=user_id))
        places = places.filter(user=user_id)
    return [*_waiting_games(games), *_challenges(challenges), *_places(places)]


def _waiting_games(among: QuerySet[Game]) -> Iterator[Notice]:
    games = among.filter(
        Q(state__players__0__awaited=True) | Q(state__players__1__awaited=True),
        Exists(Pairing.objects.filter(game=OuterRef("pk")))
        | Exists(Challenge.objects.filter(game=OuterRef("pk"))),
        deadline__isnull=False,
    )
    for game in store.load_many(list(games.values_list("id", flat=True))).values():
        for seat, (person, player) in enumerate(zip(game.people, game.state.players, strict=True)):
            if person.user_id and player.awaited and not player.resigned:
                fields = {"game": game.id, "opponent": game.people[1 - seat].name}
                yield Notice(person.user_id, f"game-{game.id}", "game", fields)


def _challenges(among: QuerySet[Challenge]) -> Iterator[Notice]:
    recent = among.filter(
        ends_at__gt=timezone.now() - ENDING_SHOWN_FOR,
        answer__in=["", ChallengeStatus.DECLINED, ChallengeStatus.LAPSED],
        dismissed=False,
    )
    rows = recent.select_related("sender", "recipient", "ruleset").order_by("ends_at")
    for each in rows.annotate(is_hidden=from_somebody_blocked()):
        notice_id, status = f"challenge-{each.pk}", each.status
        terms = {"challenge": each.pk, "rated": each.rated, **_variant(each.ruleset)}
        sent = {"to": each.recipient.username, "name": each.recipient.name, "status": status.value}
        yield Notice(each.sender_id, notice_id, "challenge_sent", terms | sent)
        if status is ChallengeStatus.OPEN and not each.is_hidden:
            received: dict[str, Any] = {"from": each.sender.username, "name": each.sender.name}
            received |= {"automated": True} if each.sender.is_automated else {}
            yield Notice(each.recipient_id, notice_id, "challenge", terms | received)


def _places(among: QuerySet[QueuePlace]) -> Iterator[Notice]:
    for place in among.select_related("ruleset").order_by("id"):
        yield Notice(place.user_id, f"queue-{place.ruleset.slug}", "queue", _variant(place.ruleset))


def _variant(ruleset: Ruleset) -> dict[str, Any]:
    return {"ruleset": ruleset.slug, "ruleset_name": ruleset.name}
