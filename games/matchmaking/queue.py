"""The queue for rated games: who waits, for how long, and who meets whom."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import combinations
from typing import Final

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import User
from accounts.social import notices, presence
from accounts.social.models import Block
from config.common.limits import Limit
from games.matchmaking import seating
from games.matchmaking.models import Pairing, QueuePlace
from games.models import Ruleset
from games.play import eligibility
from games.ratings.formula import Skill
from games.ratings.models import Rating

LAPSES_AFTER: Final = timedelta(seconds=30)
# An open page is noted only this often, since each time is a write.
NOTE_PAGES_EVERY: Final = timedelta(seconds=5)
# After this, a tab that is still open is more likely forgotten than watched.
PAGES_KEEP_A_PLACE_FOR: Final = timedelta(minutes=30)

# How far apart two ratings may be: at once, and for each second that either player has waited.
FIRST_GAP: Final = 200
GAP_PER_SECOND: Final = 20


def join(user: User, ruleset: Ruleset, *, in_browser: bool) -> str | None:
    """Take a place or keep it. Returns the game, from the pairing until that game is over."""
    if user.is_pupil:
        raise PermissionDenied
    seating.require_no_program(user)
    Limit.COMMANDS.spend(user.pk)
    with seating.one_at_a_time():
        if game_id := _paired_game(user, ruleset):
            return game_id
        _keep_or_drop_places()
        asked = {"asked_at": timezone.now(), "in_browser": in_browser, "page_seen_at": None}
        if QueuePlace.objects.update_or_create(asked, user=user, ruleset=ruleset)[1]:
            notices.nudge()
        _seat_pairs()
        return _paired_game(user, ruleset)


def leave(user: User, ladder: str) -> None:
    Limit.COMMANDS.spend(user.pk)
    with seating.one_at_a_time():
        QueuePlace.objects.filter(user=user, ruleset__slug=ladder).delete()
        notices.nudge()


def advance() -> None:
    """Do what time alone brings about: places lapse, and ratings further apart may meet."""
    if not QueuePlace.objects.exists():
        return
    # On SQLite the lock holds up moves too, so first look without it.
    if _pages_to_note().exists() or _lapsed().exists() or any(_pairs()):
        with seating.one_at_a_time():
            _keep_or_drop_places()
            _seat_pairs()


def _paired_game(user: User, ruleset: Ruleset) -> str | None:
    game = seating.games_with_others([user.pk]).get(user.pk)
    if (
        game
        and game.setup.ruleset == ruleset.slug
        and Pairing.objects.filter(game=game.id).exists()
    ):
        return game.id
    return None


def _keep_or_drop_places() -> None:
    _pages_to_note().update(page_seen_at=timezone.now())
    if _lapsed().delete()[0]:
        notices.nudge()


def _silent_for(time: timedelta) -> QuerySet[QueuePlace]:
    places = QueuePlace.objects.alias(heard_at=Coalesce("page_seen_at", "asked_at"))
    return places.filter(heard_at__lte=timezone.now() - time)


def _lapsed() -> QuerySet[QueuePlace]:
    """Somebody who has found a table by themselves must not be taken away the moment it ends."""
    in_browser = QueuePlace.objects.filter(in_browser=True)
    playing = seating.games_with_others(set(in_browser.values_list("user", flat=True)))
    silent = _silent_for(LAPSES_AFTER).values("pk")
    return QueuePlace.objects.filter(pk__in=silent) | in_browser.filter(user__in=playing)


def _pages_to_note() -> QuerySet[QueuePlace]:
    recent = timezone.now() - PAGES_KEEP_A_PLACE_FOR
    due = _silent_for(NOTE_PAGES_EVERY).filter(in_browser=True, asked_at__gt=recent)
    return due.filter(user__in=presence.online().intersection(due.values_list("user", flat=True)))


def _seat_pairs() -> None:
    for one, other in _pairs():
        game_id = seating.seat([one.user, other.user], one.ruleset, rated=True)
        Pairing.objects.create(game_id=game_id)


def _pairs() -> Iterator[tuple[QueuePlace, QueuePlace]]:
    """Who may meet now, with nobody in two pairs."""
    places, now = _ready_places(), timezone.now()
    if len(places) < seating.PLAYERS:
        return
    unpaired = {place.user_id for place in places}
    blocks = Block.objects.filter(blocker__in=unpaired, blocked__in=unpaired)
    kept_apart = {frozenset(pair) for pair in blocks.values_list("blocker", "blocked")}
    for one, other in _near_enough(places, now):
        pair = frozenset((one.user_id, other.user_id))
        if pair <= unpaired and pair not in kept_apart and not eligibility.daily_limit(pair, now):
            unpaired -= pair
            yield one, other


def _ready_places() -> list[QueuePlace]:
    """Oldest first. Somebody in a game, or whose page has just closed, waits but is passed over."""
    waiting = QueuePlace.objects.filter(
        user__is_active=True, user__is_automated=False
    ).select_related("user", "ruleset")
    places = list(waiting.order_by("joined_at", "id"))
    busy, online = seating.games_with_others({each.user_id for each in places}), presence.online()
    return [
        place
        for place in places
        if place.user_id not in busy and (place.page_seen_at is None or place.user_id in online)
    ]


def _near_enough(
    places: Sequence[QueuePlace], now: datetime
) -> list[tuple[QueuePlace, QueuePlace]]:
    """The nearest ratings come first, and among equals those who have waited longest."""
    rows = Rating.objects.filter(user__in=[place.user_id for place in places])
    rated = {(row.user_id, row.ladder): row.rating for row in rows}
    rating = {each: rated.get((each.user_id, each.ruleset.slug), Skill().rating) for each in places}

    def gap(pair: tuple[QueuePlace, QueuePlace]) -> int:
        return abs(rating[pair[0]] - rating[pair[1]])

    def widest_gap(place: QueuePlace) -> float:
        return FIRST_GAP + GAP_PER_SECOND * max(0, (now - place.joined_at).total_seconds())

    pairs = (
        (older, newer)
        for older, newer in combinations(places, 2)
        if older.ruleset_id == newer.ruleset_id and gap((older, newer)) <= widest_gap(older)
    )
    return sorted(pairs, key=gap)
