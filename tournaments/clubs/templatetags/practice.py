from django import template

from accounts.models import User
from games.daily import days, schedule
from games.daily.attempts import own_attempts
from games.daily.models import Challenge
from tournaments.clubs.practice import assignments, daily_board

register = template.Library()
register.simple_tag(assignments.for_home_page, name="practice_for")


@register.simple_tag
def daily_to_play(pupil: User) -> Challenge | None:
    """The first of today's challenges that they can still finish."""
    challenges = schedule.challenges_on(days.today())
    attempts = zip(challenges, own_attempts(challenges, pupil), strict=True)
    return next((each for each, attempt in attempts if not (attempt and attempt.is_over)), None)


@register.simple_tag
def places_in_class(pupil: User, challenge: Challenge) -> list[daily_board.Place]:
    return daily_board.places(challenge.attempts.ranked(pupil.classroom))
