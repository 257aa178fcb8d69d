"""Shows the daily on other apps' pages: the home page, and a game's result."""

from typing import Any

from django import template

from accounts.models import User
from config.common.address import invitation_address
from games.daily import presenting
from games.daily.models import Attempt
from games.daily.standings import Standing
from games.daily.streaks import Streak

register = template.Library()


@register.simple_tag
def todays_challenges(user: User | None) -> dict[str, Any]:
    return presenting.todays_challenges(user)


@register.inclusion_tag("daily/_outcome.html", takes_context=True)
def daily_outcome(context: template.RequestContext, attempt: Attempt) -> dict[str, Any]:
    standing, address = Standing.of(attempt), invitation_address(context["request"])
    return {
        "attempt": attempt,
        "challenge": attempt.challenge,
        "standing": standing,
        "share": standing and presenting.text_to_share(attempt, standing, address),
        "streak": Streak.of(attempt.user),
        "visitor": context["visitor"],
        "hosting": context["hosting"],
    }
