"""Shows the daily on other apps' pages: the home page, and a game's result."""

from datetime import datetime, timedelta
from typing import Any

from django import template

from accounts.models import User
from config.common.address import invitation_address
from games.daily import presenting
from games.daily.models import Attempt
from games.daily.streaks import Streak

register = template.Library()


@register.simple_tag
def todays_challenges(user: User | None) -> dict[str, Any]:
    return presenting.todays_challenges(user)


@register.inclusion_tag("daily/_outcome.html", takes_context=True)
def daily_outcome(context: template.RequestContext, attempt: Attempt) -> dict[str, Any]:
    streak = context.get("streak") or Streak.of(attempt.user)
    address = invitation_address(context["request"])
    return presenting.outcome(attempt, address, streak, context.get("standing")) | {
        "challenge": attempt.challenge,
        "streak": streak,
        "visitor": context["visitor"],
        "hosting": context["hosting"],
    }


@register.inclusion_tag("daily/_result.html", takes_context=True)
def daily_result(context: template.RequestContext, attempt: Attempt) -> dict[str, Any]:
    """The outcome in figures, for the hub."""
    return daily_outcome(context, attempt)


@register.filter
def last_minute(deadline: datetime) -> datetime:
    """People read “by Tuesday, 23:59” rightly, and “before Wednesday, 0:00” often not."""
    return deadline - timedelta(minutes=1)
