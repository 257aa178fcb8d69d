"""Sending and answering challenges. What cannot be done as things stand raises `Refused`."""

from collections.abc import Set
from datetime import timedelta
from typing import Final

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import privacy
from accounts.models import User
from accounts.social import notices
from accounts.social.models import Block, Follow
from config.common.direction import isolated
from config.common.limits import Limit
from games.catalogue import featured
from games.matchmaking import seating
from games.matchmaking.models import Challenge, ChallengeStatus
from games.models import Ruleset
from games.play import eligibility
from games.ratings.forecasts import Forecast, forecasts
from games.rules.errors import RulesError
from games.rules.step import Refused
from games.sentences import ratings, refusals

OPEN_FOR: Final = timedelta(minutes=5)
KEPT_FOR: Final = timedelta(days=7)


def player_named(username: str, sender: User | None) -> User | None:
    player = User.objects.find_active(username)
    return player if player and privacy.are_peers(sender, player) else None


def is_welcome(sender: User | None, recipient: User, followers: Set[int] | None = None) -> bool:
    """Whether the recipient's preference allows it. Anybody may learn this, so no block counts.

    A list of people passes the ids of the sender's `followers` in it, to save a query for each.
    """
    if not privacy.are_peers(sender, recipient):
        return False
    match recipient.preferences.get("challenges", "everybody"):
        case "everybody":
            return True
        case "following" if followers is not None:
            return recipient.pk in followers
        case "following" if sender:
            return Follow.objects.filter(follower=recipient, followed=sender).exists()
    return False


def send(sender: User, recipient: User, ruleset: Ruleset, *, rated: bool = False) -> Challenge:
    """It replaces the sender's open challenge to the same player, unless the two are alike.

    Raises `ValidationError` for a game that these two could never have.
    """
    Limit.CHALLENGES.spend(sender.pk)
    _validate(sender, recipient, ruleset, rated=rated)
    with seating.one_at_a_time():
        if User.objects.filter(pk__in=[sender.pk, recipient.pk], is_active=True).count() < 2:
            raise Http404
        if Block.objects.filter(blocker=sender, blocked=recipient).exists():
            raise Refused("you_blocked", _about(recipient, _("You have blocked %(name)s.")))
        if not is_welcome(sender, recipient):
            raise Refused("not_wanted", _about(recipient, _("%(name)s is not taking challenges.")))
        earlier = Challenge.objects.filter(sender=sender, recipient=recipient)
        if alike := earlier.open().filter(ruleset=ruleset, rated=rated).first():
            return alike
        earlier.end(ChallengeStatus.WITHDRAWN)
        earlier.filter(dismissed=False).update(dismissed=True)
        notices.nudge()
        return Challenge.objects.create(
            sender=sender,
            recipient=recipient,
            ruleset=ruleset,
            rated=rated,
            ends_at=timezone.now() + OPEN_FOR,
        )


def _validate(sender: User, recipient: User, ruleset: Ruleset, *, rated: bool) -> None:
    if sender == recipient:
        raise ValidationError({"to": _("You cannot challenge yourself.")})
    if not seating.is_for_two(ruleset):
        raise ValidationError({"ruleset": _not_for_two()})
    if rated and (sender.is_guest or recipient.is_guest):
        raise ValidationError({"rated": _("Both players need an account for a rated game.")})
    if rated and (sender.is_automated or recipient.is_automated):
        raise ValidationError({"rated": str(ratings.unrated_program())})
    if rated and sender.is_pupil:
        raise ValidationError({"rated": _("A class’s games are not rated.")})
    if rated and ruleset.slug not in featured.slugs("ladders"):
        raise ValidationError({"rated": _("This variant has no rating.")})


def why_unrated(challenge: Challenge) -> str | None:
    """For a rated challenge, why its game would not be rated if it were accepted now."""
    pair = [challenge.sender_id, challenge.recipient_id]
    obstacle = (
        eligibility.daily_limit(pair, timezone.now()) if _asks_for_rating(challenge) else None
    )
    return str(obstacle) if obstacle else None


def forecasts_for(challenge: Challenge) -> list[Forecast]:
    """What its sender and its recipient have at stake, while a rated challenge is open."""
    if not _asks_for_rating(challenge) or why_unrated(challenge):
        return []
    pair, ruleset = [challenge.sender_id, challenge.recipient_id], challenge.ruleset
    return forecasts(ruleset.slug, ruleset.rules, pair)


def _asks_for_rating(challenge: Challenge) -> bool:
    return challenge.rated and challenge.status is ChallengeStatus.OPEN


def find(user: User, challenge_id: int) -> Challenge:
    return get_object_or_404(Challenge.objects.visible_to(user), pk=challenge_id)


def accept(user: User, challenge_id: int) -> Challenge:
    """Seat both players. Accepting again gives the same game."""
    Limit.COMMANDS.spend(user.pk)
    with seating.one_at_a_time():
        challenge = _received(user, challenge_id)
        if challenge.status is ChallengeStatus.ACCEPTED:
            return challenge
        _require_open(challenge)
        _require_free(challenge)
        # Its owner may have changed the ruleset since the challenge was sent.
        if not seating.is_for_two(challenge.ruleset):
            raise Refused("no_deal", _not_for_two())
        try:
            game_id = seating.seat(
                [challenge.sender, user], challenge.ruleset, rated=challenge.rated
            )
        except RulesError:
            raise Refused("no_deal", refusals.no_new_deal()) from None
        challenge.game_id = game_id
        return _end(challenge, ChallengeStatus.ACCEPTED)


def decline(user: User, challenge_id: int) -> Challenge:
    Limit.COMMANDS.spend(user.pk)
    with seating.one_at_a_time():
        challenge = _received(user, challenge_id)
        if challenge.status is ChallengeStatus.DECLINED:
            return challenge
        _require_open(challenge)
        return _end(challenge, ChallengeStatus.DECLINED)


def withdraw(user: User, challenge_id: int) -> None:
    """For one that was declined or has lapsed, this dismisses the notice that says so."""
    Limit.COMMANDS.spend(user.pk)
    with seating.one_at_a_time():
        challenge = find(user, challenge_id)
        if challenge.sender != user:
            raise PermissionDenied
        if challenge.status is ChallengeStatus.ACCEPTED:
            raise Refused("already_accepted", _("This challenge has already been accepted."))
        row = Challenge.objects.filter(pk=challenge.pk)
        row.end(ChallengeStatus.WITHDRAWN)
        row.update(dismissed=True)
        notices.nudge()


def _received(user: User, challenge_id: int) -> Challenge:
    challenge = find(user, challenge_id)
    if challenge.recipient != user:
        raise PermissionDenied
    return challenge


def _require_open(challenge: Challenge) -> None:
    if challenge.status is not ChallengeStatus.OPEN or not challenge.sender.is_active:
        raise Refused("not_open", _("This challenge is no longer open."))


def _require_free(challenge: Challenge) -> None:
    busy = seating.games_with_others([challenge.sender_id, challenge.recipient_id])
    if challenge.recipient_id in busy:
        raise seating.AlreadyPlaying(busy[challenge.recipient_id].id)
    if busy:
        detail = _about(challenge.sender, _("%(name)s is in another game just now."))
        raise Refused("opponent_playing", detail)


def _end(challenge: Challenge, answer: ChallengeStatus) -> Challenge:
    challenge.answer, challenge.ends_at = answer, timezone.now()
    challenge.save(update_fields=["answer", "ends_at", "game"])
    notices.nudge()
    return challenge


def _about(player: User, sentence: str) -> str:
    return sentence % {"name": isolated(player.name)}


def _not_for_two() -> str:
    return _("This variant is not for two players.")
