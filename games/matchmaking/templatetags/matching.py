from typing import Any

from django import template

from accounts.models import User
from accounts.social.notices import Notice
from games.matchmaking import challenges, programs
from games.matchmaking.models import Challenge, Pairing
from games.models import Game
from games.titles import ruleset_text

register = template.Library()

PROGRAMS_SHOWN = 8


@register.filter
def may_challenge(viewer: User | None, player: User) -> bool:
    is_possible = viewer != player and player.is_active and not has_blocked(viewer, player)
    return is_possible and challenges.is_welcome(viewer, player)


register.simple_tag(challenges.is_welcome)


@register.filter
def has_blocked(viewer: User | None, player: User) -> bool:
    return viewer is not None and viewer.blocks.filter(blocked=player).exists()


@register.filter
def variant_of(notice: Notice) -> str:
    return ruleset_text(notice.fields["ruleset"], notice.fields["ruleset_name"])


@register.filter
def is_from_the_queue(game: Game) -> bool:
    return game.rated_asked and Pairing.objects.filter(game=game).exists()


@register.filter
def programs_to_challenge(viewer: User | None) -> list[User]:
    return list(programs.to_challenge(viewer)[:PROGRAMS_SHOWN])


@register.inclusion_tag("ratings/_forecast.html")
def challenge_forecast(notice: Notice) -> dict[str, Any]:
    challenge = Challenge.objects.filter(pk=notice.fields["challenge"]).first()
    both = challenges.forecasts_for(challenge) if challenge else []
    return {
        "forecast": next((each for each in both if each.user_id == notice.user_id), None),
        "why_unrated": challenge and challenges.why_unrated(challenge),
    }
