"""Starts attempts, and stores how they went."""

import secrets
from collections.abc import Collection, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from config.common.limits import Limit
from games.daily import zones
from games.daily.models import Attempt, Challenge, Kind
from games.models import Game
from games.play import creation, store
from games.rules.dealing import deck_of_twin, make_deck, make_twin
from games.rules.solo import solo_result
from games.rules.stakes import DailyStakes, PracticeStakes
from games.rules.state import Setup
from games.rules.step import Refused, Snapshot
from games.rules.times import to_datetime


def own_attempt(challenge: Challenge, user: User | None) -> Attempt | None:
    """The user's attempt on the challenge's own day. For an account, one as a guest is ignored."""
    return own_attempts([challenge], user)[0]


def own_attempts(challenges: Sequence[Challenge], user: User | None) -> list[Attempt | None]:
    found: dict[int, Attempt] = {}
    if user:
        kind, by_id = Kind.GUEST if user.is_guest else Kind.RANKED, {c.pk: c for c in challenges}
        for attempt in user.attempts.filter(challenge__in=by_id, kind=kind).order_by("id"):
            attempt.challenge = by_id[attempt.challenge_id]
            found.setdefault(attempt.challenge_id, attempt)
    return [found.get(challenge.pk) for challenge in challenges]


@transaction.atomic
def start(challenge: Challenge, user: User, countdown: int = 0, device_zone: str = "") -> Attempt:
    """Start the player's attempt, or return the one they have begun. Raises `Refused`.

    A day that has closed can be played any number of times.
    """
    # Two starts at once take turns, and the second finds the first's attempt.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    zone = zones.zone_of(user, device_zone)
    zones.fill_in(user, zone)
    if challenge.closed:
        running = challenge.attempts.filter(user=user, kind=Kind.ARCHIVE, is_over=False).first()
        return running or _begin(challenge, user, Kind.ARCHIVE, countdown, zone)
    if attempt := own_attempt(challenge, user):
        return attempt
    if not challenge.is_today:
        raise Refused("day_over", _("That day is over. Its archive opens an hour after midnight."))
    return _begin(challenge, user, Kind.GUEST if user.is_guest else Kind.RANKED, countdown, zone)


def _begin(challenge: Challenge, user: User, kind: Kind, countdown: int, zone: str) -> Attempt:
    Limit.NEW_GAMES.spend(user.pk)
    rules, generator = replace(challenge.rules, hints=True), secrets.SystemRandom()
    deck, originals = tuple(challenge.deck.split()), ""
    if kind is Kind.GUEST:
        deck = make_deck(rules, generator)
    elif kind is Kind.RANKED:
        twin = make_twin(rules, generator, deck)
        deck = deck_of_twin(rules, generator, twin, deck)
        originals = " ".join(list(twin.values())[: rules.table])
    setup = Setup(
        ruleset=challenge.ruleset,
        ruleset_name=kind.title_for(challenge)[:60],
        rules=rules,
        deck=deck,
    )
    if kind is Kind.ARCHIVE:
        setup = replace(setup, practice=True, private=True)
    else:
        # The game's own clock ends it as the day closes, whether or not Celery runs.
        left = int((challenge.closes_at - timezone.now()).total_seconds()) - countdown
        rules = replace(rules, time_limit=left)
        setup = replace(setup, rules=rules, sealed=True, daily=challenge.date.isoformat())
    [game_id] = creation.open_reserved([(setup, [store.person_of(user)])], countdown)
    return challenge.attempts.create(
        user=user, game_id=game_id, kind=kind, originals=originals, time_zone=zone
    )


def record(games: Sequence[Snapshot], flagged: Collection[str], **kwargs: Any) -> None:
    ended = {
        game.id: game
        for game in games
        if isinstance(game.setup.stakes, DailyStakes | PracticeStakes)
    }
    for attempt in Attempt.objects.filter(game__in=ended).select_related("challenge"):
        game = ended[attempt.game_id]
        changes: dict[str, Any] = {
            "is_over": True,
            "hinted": game.state.players[0].hints > 0,
            "counts": game.id not in flagged,
        }
        in_time = to_datetime(game.state.changed_at) <= attempt.challenge.closes_at
        if (result := solo_result(game)) and (in_time or attempt.kind == Kind.ARCHIVE):
            finish = {"order": result.order, "last_set": _last_set(attempt, game)}
            changes |= result._asdict() | finish
        Attempt.objects.filter(pk=attempt.pk).update(**changes)


def correct(games: QuerySet[Game], **kwargs: Any) -> None:
    counting = Game.objects.counting().filter(id=OuterRef("game"))
    Attempt.objects.filter(game__in=games).update(counts=Exists(counting))


def _last_set(attempt: Attempt, game: Snapshot) -> str:
    rules = game.setup.rules
    if rules.play != "puzzle" or rules.tables > 1 or not attempt.originals or game.board is None:
        return ""
    original_of = dict(zip(game.setup.deck, attempt.originals.split(), strict=False))
    return " ".join(sorted(original_of[card] for card in game.board.sets_won()[-1].cards))
