"""What the daily's pages show besides rows: the histogram, the calendar and the text to share."""

import calendar
from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import Any, Final

from django.core.cache import caches
from django.db.models import Min
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from config.common.paging import add_ranks
from config.common.templatetags.formats import percent
from games.daily import days, schedule
from games.daily.attempts import own_attempts
from games.daily.models import Attempt, Challenge, Kind
from games.daily.standings import Standing, among_followed
from games.daily.streaks import Streak
from games.play import store
from games.play.templatetags.results import solo_figure
from games.titles import daily_title

BARS: Final = 10
FOLLOWED_SHOWN: Final = 10
# What a row of a ranking shows, and is sorted by.
IN_A_ROW: Final = (
    *("challenge", "game", "order", "user__username"),
    *("measure", "score", "time_ms", "turns"),
)
_BAR_SECONDS: Final = (5, 10, 15, 30, 60, 120, 300, 600)
# Past this many attempts one more hardly shows, so the counts are cached for a minute.
_WORTH_CACHING: Final = 500


@dataclass(frozen=True)
class Bar:
    left: int
    height: int
    label: str
    count: int
    is_own: bool
    from_seconds: int = 0

    @property
    def top(self) -> int:
        return 100 - self.height


def histogram(challenge: Challenge, own: Attempt | None) -> list[Bar]:
    width, counts = _counts_by_bar(challenge)
    if not counts:
        return []
    own_bar = min(own.time_ms // 1000 // width, BARS - 1) if own and own.time_ms else None
    return [
        Bar(
            left=100 * index // BARS,
            height=max(1, 85 * counts[index] // max(counts.values())),
            label="{}:{:02}".format(*divmod(index * width, 60)),
            count=counts[index],
            is_own=index == own_bar,
            from_seconds=index * width,
        )
        for index in range(BARS)
    ]


def _counts_by_bar(challenge: Challenge) -> tuple[int, Counter[int]]:
    """The seconds that a bar spans, and the number of attempts in each bar.

    The last bar also holds the slowest, who would otherwise squeeze the rest into one.
    """
    key = f"histogram:{challenge.pk}"
    if kept := caches["local"].get(key):
        return kept[0], kept[1]
    ranked = challenge.attempts.ranked().order_by("time_ms")
    times = [(ms or 0) // 1000 for ms in ranked.values_list("time_ms", flat=True)]
    usual = times[len(times) * 9 // 10] if times else 0
    width = next((each for each in _BAR_SECONDS if each * BARS > usual), _BAR_SECONDS[-1])
    counts = Counter(min(seconds // width, BARS - 1) for seconds in times)
    if len(times) > _WORTH_CACHING:
        caches["local"].set(key, (width, counts), 60)
    return width, counts


def todays_challenges(user: User | None) -> dict[str, Any]:
    today = days.today()
    challenges = schedule.challenges_on(today)
    pairs = list(zip(challenges, own_attempts(challenges, user), strict=True))
    to_play = [challenge for challenge, attempt in pairs if not (attempt and attempt.is_over)]
    streak = Streak.of(user)
    # One tap starts the main challenge. After that, another only if the streak needs it.
    is_wanted = to_play and (to_play[0] == challenges[0] or streak.is_due)
    return {
        "challenges": pairs,
        "offer": to_play[0] if is_wanted else None,
        "streak": streak,
        "next_at": days.ends_at(today),
    }


def hub(user: User | None) -> dict[str, Any]:
    """Today's challenges, with all that is known about the main one."""
    context = todays_challenges(user) | month_calendar(schedule.read_month(None))
    if not context["challenges"]:
        return context
    challenge, attempt = context["challenges"][0]
    context |= {"challenge": challenge, "attempt": attempt}
    if user and context["streak"].pending:
        still_on = user.attempts.filter(is_over=False, challenge__closed=False)
        context["left_open"] = still_on.filter(challenge__date__lt=challenge.date).first()
    if user and not user.is_pupil:
        context |= _followed(challenge, user)
        context["bars"] = histogram(challenge, attempt) if attempt and attempt.is_finished else []
    return context


def _followed(challenge: Challenge, user: User) -> dict[str, Any]:
    table = among_followed(challenge, user).only(*IN_A_ROW)
    rows = list(table)
    add_ranks(rows, table, "order", from_the_top=True)
    below = [row for row in rows[FOLLOWED_SHOWN:] if row.user_id == user.pk]
    has_company = any(row.user_id != user.pk for row in rows)
    return {
        "followed": rows[:FOLLOWED_SHOWN] + below if has_company else [],
        "more_followed": [row for row in rows[FOLLOWED_SHOWN:] if row.user_id != user.pk],
        "follows_anybody": user.follows.exists(),
    }


def month_calendar(month: date) -> dict[str, Any]:
    first = schedule.so_far().aggregate(first=Min("date"))["first"] or days.today()
    following = days.next_month(month)
    # Django counts the weekdays from Sunday, and Python from Monday.
    first_weekday = (get_format("FIRST_DAY_OF_WEEK") - 1) % 7
    weeks = calendar.Calendar(first_weekday).monthdatescalendar(month.year, month.month)
    # With the first week's days of the month before, or a streak would seem to end on the 1st.
    held = schedule.so_far().filter(date__gte=weeks[0][0], date__lt=following)
    return {
        "month": month,
        "today": days.today(),
        "weeks": weeks,
        "held": set(held.values_list("date", flat=True)),
        "earlier": month - days.A_DAY if first < month else None,
        "later": following if following <= days.today() else None,
    }


def outcome(
    attempt: Attempt, address: str, streak: Streak, standing: Standing | None = None
) -> dict[str, Any]:
    """`standing` saves counting the field again, if the page has it already."""
    standing = standing or Standing.of(attempt)
    share = standing and text_to_share(attempt, standing, address, streak)
    return {"attempt": attempt, "standing": standing, "share": share}


def text_to_share(
    attempt: Attempt, standing: Standing, address: str, streak: Streak | None = None
) -> str:
    """A result to paste into a chat, with a square for each set's time. It gives no card away."""
    challenge, times = attempt.challenge, store.load(attempt.game_id).set_times(0)
    notes = [solo_figure(attempt)]
    if attempt.hinted:
        # Translators: A note after a result to share: "1:07.4 · with hints".
        notes.append(_("with hints"))
    elif attempt.is_ranked and standing.percent_beaten:
        # Translators: Than so many of the day's players. The share is such as "80%".
        faster = _("faster than %(share)s")
        # Translators: Than so many of the day's players. The share is such as "80%".
        better = _("better than %(share)s")
        share = percent(standing.percent_beaten / 100)
        notes.append((faster if attempt.measure == "time" else better) % {"share": share})
    if attempt.kind != Kind.ARCHIVE and (count := (streak or Streak.of(attempt.user)).current) > 1:
        in_a_row = ngettext("%(count)s day in a row", "%(count)s days in a row", count)
        notes.append(in_a_row % {"count": count})
    squares = "".join("🟩" if ms < 10_000 else "🟨" if ms < 30_000 else "🟥" for ms in times)
    rows = [squares[first : first + 9] for first in range(0, len(squares), 9)]
    link = address + (challenge.get_absolute_url() if challenge.closed else "/daily/")
    name = daily_title(challenge.variant, challenge.number, attempt.kind)
    title = _("Tercet daily: %(challenge)s") % {"challenge": name}
    return "\n".join([title, " · ".join(notes), *rows, link])
