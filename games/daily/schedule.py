"""Makes the challenges, finds them and closes them. Each step may run any number of times."""

import re
import secrets
from contextlib import suppress
from datetime import date
from typing import Final

from django.db.models import Min, Q, QuerySet
from django.utils.translation import gettext as _

from config.common import clock
from config.common.errors import NotFoundError
from games.catalogue import featured
from games.daily import days
from games.daily.models import Challenge, Kind
from games.play.sealing import unseal
from games.play.store import person_of
from games.play.write import Submission
from games.play.writer import submit_all
from games.rules.commands import Resign, Seal
from games.rules.dealing import make_deck
from games.rules.ruleset import Rules

DAYS_AHEAD: Final = 7


def challenges_on(day: date) -> list[Challenge]:
    """A day's challenges, in the order of `seeds/site.toml`. Any that is missing is made."""
    slugs = featured.slugs("dailies")
    found = {each.ruleset: each for each in Challenge.objects.filter(date=day)}
    if found.keys() >= set(slugs):
        return [found[slug] for slug in slugs]
    first = Challenge.objects.aggregate(first=Min("date"))["first"] or day
    return [
        found.get(ruleset.slug)
        or Challenge.objects.get_or_create(
            date=day,
            ruleset=ruleset.slug,
            defaults={
                "number": max(1, (day - first).days + 1),
                "ruleset_name": ruleset.name,
                "keys": ruleset.rules.to_keys(),
                "deck": _new_deck(ruleset.rules),
            },
        )[0]
        for ruleset in featured.rulesets("dailies")
    ]


def schedule_ahead() -> None:
    today = days.today()
    for ahead in range(DAYS_AHEAD + 1):
        challenges_on(today + ahead * days.A_DAY)


def close_past_days() -> None:
    """Close the days that are over, and reopen any that a wrong clock closed too early."""
    today = days.today()
    out_of_step = Q(closed=False, date__lt=today) | Q(closed=True, date__gte=today)
    for challenge in Challenge.objects.filter(out_of_step):
        _follow_the_clock(challenge)


def finish_closing() -> None:
    """Unseal the attempts of closed days, in case a crash cut their closing short."""
    for challenge in Challenge.objects.filter(closed=True, unsealed=False):
        _unseal(challenge)


def so_far() -> QuerySet[Challenge]:
    """The challenges up to today. Those made ahead of time are secret."""
    return Challenge.objects.filter(date__lte=days.today())


def require_daily(slug: str) -> str:
    """Raise a 404 unless the ruleset is a daily, or once was and so has an archive."""
    if slug not in featured.slugs("dailies") and not so_far().filter(ruleset=slug).exists():
        known = ", ".join(featured.slugs("dailies"))
        detail = _("That ruleset has no daily challenge. These have: %(slugs)s.")
        raise NotFoundError(detail % {"slugs": known})
    return slug


def find(slug: str, written: str | None = None) -> Challenge:
    """A ruleset's challenge on the date `written` in a URL, or today's. Raises a 404."""
    require_daily(slug)
    day = days.today() if written is None else read_date(written)
    if day > days.today():
        raise NotFoundError(_("That day has not come yet."))
    if day == days.today():
        challenges_on(day)
    if (challenge := Challenge.objects.filter(date=day, ruleset=slug).first()) is None:
        raise NotFoundError(_("There was no such challenge on that day."))
    _follow_the_clock(challenge)
    return challenge


def read_date(written: str) -> date:
    with suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", written):
            return date.fromisoformat(written)
    raise NotFoundError(_("That is no date. Write one like 2031-03-04."))


def read_month(written: str | None) -> date:
    """The first day of the month `written` in a URL, or of this month. Raises a 404."""
    this_month = days.today().replace(day=1)
    if written is None:
        return this_month
    with suppress(NotFoundError):
        month = read_date(f"{written}-01")
        if month == this_month or (
            month < this_month and so_far().filter(date__lt=days.next_month(month)).exists()
        ):
            return month
    raise NotFoundError(_("That is no month in which this site ran. Write one like 2031-03."))


def _follow_the_clock(challenge: Challenge) -> None:
    if challenge.closed and challenge.date >= days.today():
        _reopen(challenge)
    elif not challenge.closed and clock.now() >= challenge.closes_at:
        _close(challenge)


def _reopen(challenge: Challenge) -> None:
    attempts = challenge.attempts
    # Sealed first, so that whoever comes next finishes the job if this is cut short.
    submit_all([Submission(each.game_id, Seal(sealed=True)) for each in attempts.all()])
    # Whoever was stopped by the closing gets their attempt back.
    stopped = attempts.filter(order=None, game__results__ended_at__gt=clock.now())
    stopped.update(kind=Kind.ARCHIVE)
    changes: dict[str, object] = {"closed": False, "unsealed": False}
    # The solutions have been on show. But a new deal would be unfair to those who played the old.
    if not attempts.filter(kind=Kind.RANKED).exists():
        changes["deck"] = _new_deck(challenge.rules)
    Challenge.objects.filter(pk=challenge.pk, closed=True).update(**changes)
    challenge.refresh_from_db()


def _new_deck(rules: Rules) -> str:
    return " ".join(make_deck(rules, secrets.SystemRandom()))


def _close(challenge: Challenge) -> None:
    challenge.closed = True
    # If several requests close the day at once, only the one whose update wins unseals it.
    if Challenge.objects.filter(pk=challenge.pk, closed=False).update(closed=True):
        _unseal(challenge)


def _unseal(challenge: Challenge) -> None:
    sealed = challenge.attempts.filter(game__sealed=True)
    # A game's time limit has ended it by now, unless an outage delayed its deal.
    running = sealed.filter(is_over=False).select_related("user")
    submit_all([Submission(each.game_id, Resign(), person_of(each.user)) for each in running])
    unseal(*sealed.values_list("game", flat=True))
    Challenge.objects.filter(pk=challenge.pk).update(unsealed=True)
