"""Opens, seals and calls off the games of an online event."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import Final

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.functional import cached_property
from msgspec.structs import replace

from accounts.guests import new_guests
from accounts.models import NAME_LENGTH, User
from accounts.social import notices, presence
from config.common import turns
from config.common.commits import after_commit
from config.common.pacing import paced
from games.models import Game
from games.play import creation, moderation, store
from games.play.sealing import add_viewer, remove_viewer, unseal
from games.play.write import Submission
from games.play.writer import submit_all
from games.rules import commands
from games.rules.cards import Card
from games.rules.dealing import deck_of_twin, make_deck, make_twin
from games.rules.figures import suggested_table
from games.rules.ruleset import Rules
from games.rules.state import Setup
from games.rules.step import Snapshot
from games.titles import PLAY_OFF
from tournaments.models import Entry, EntryStatus, Round, Table, Tournament

COUNTDOWN_SECONDS: Final = 5
# A room that waits for much longer is closed as idle.
_LONGEST_COUNTDOWN_SECONDS: Final = 600
_LONGEST_WAIT_SECONDS: Final = 120
PLAYOFF_SECONDS: Final = 120
# A large round is dealt table after table, or every other game would wait for it.
_MS_BETWEEN_DEALS: Final = 3
_LONGEST_DEALING_MS: Final = 1500
_UNSEALED_AT_ONCE: Final = 4
# Of each round. Celery goes on with the rest each second, and can start the next round in between.
MOST_UNSEALED_IN_A_RUN: Final = 40


def countdown_seconds(tables: int, browsers: int = 0) -> int:
    """A large round takes longer to serve, above all if its players have to load their pages."""
    extra = max(tables // 50, browsers * settings.ARRIVAL_MS // 1000)
    return min(COUNTDOWN_SECONDS + extra, _LONGEST_COUNTDOWN_SECONDS)


def countdown_of(played: Round) -> int:
    return played.countdown_seconds or COUNTDOWN_SECONDS


def set_countdown(event: Tournament, played: Round) -> None:
    """For a large round that has just been seated. Who is online changes, so it is stored."""
    users = played.seats.filter(table__bye=None).values_list("entry__user", flat=True)
    browsers = len(presence.online().intersection(users))
    seconds = countdown_seconds(played.tables.filter(bye=None).count(), browsers)
    if event.ends_at:
        # At least half of the time that is left is for play.
        seconds = min(seconds, round((event.ends_at - played.started_at).total_seconds() / 2))
    played.countdown_seconds = max(seconds, COUNTDOWN_SECONDS)
    played.save(update_fields=["countdown_seconds"])


class Dealer:
    """Opens games for one event."""

    def __init__(self, event: Tournament) -> None:
        self.event, self.rules = event, event.rules

    @cached_property
    def viewers(self) -> list[User]:
        return list(_onlookers(self.event))

    def new_deck(self) -> str:
        return " ".join(make_deck(self.rules, secrets.SystemRandom()))

    def open_games(self, played: Round, tables: Sequence[Sequence[Entry]]) -> list[str]:
        """For a few tables, in an event that is locked."""
        give_users([entry for table in tables for entry in table])
        games = self.prepare(played, tables, 0, len(tables))
        self.store(games)
        notices.nudge()
        return [game.id for game in games]

    def prepare(
        self, played: Round, tables: Sequence[Sequence[Entry]], first: int, in_all: int
    ) -> list[Snapshot]:
        """Games for a round's tables, from the `first` of `in_all`. It needs no lock."""
        event, rules = self.event, self.rules
        countdown = countdown_of(played)
        seconds = min(60 * event.game_minutes, rules.time_limit or 60 * event.game_minutes)
        if event.ends_at:
            left = event.ends_at - timezone.now() - timedelta(seconds=countdown)
            seconds = event.kind.game_seconds(seconds, left.total_seconds())
        setup = self._setup(replace(rules, time_limit=seconds, late_join=False))
        title = event.kind.game_title(event.name[:48], played.number)
        setup = replace(setup, ruleset_name=title, sealed=True, rated_asked=event.rated)
        setups = [replace(setup, deck=self._deck_for(table, played)) for table in tables]
        games = self._reserve(setups, tables)
        if countdown > COUNTDOWN_SECONDS:
            begun = int(played.started_at.timestamp() * 1000) + 1000 * countdown
            gap = min(_MS_BETWEEN_DEALS, _LONGEST_DEALING_MS / in_all)
            for number, game in enumerate(games, first):
                # One that is opened late, after a crash, keeps the usual countdown.
                game.state.starts_at = max(game.state.starts_at or 0, begun + int(number * gap))
            _wait_for_browsers(games, countdown)
        return games

    def store(self, games: Sequence[Snapshot]) -> None:
        store.insert(games)
        seen_by = Game.viewers.through
        seen_by.objects.bulk_create(
            seen_by(game_id=game.id, user=user) for game in games for user in self.viewers
        )

    def open_playoff(self, entries: Sequence[Entry]) -> str:
        """A race to one set with the event's cards. Its deal is its own, so it needs no seal."""
        own = self.rules
        same = ("pack", "pack_size", "match", "set_size", "purity", "extra")
        rules = Rules(
            **{name: getattr(own, name) for name in same}, target=1, time_limit=PLAYOFF_SECONDS
        )
        rules = replace(rules, table=own.table if own.play == "race" else suggested_table(rules))
        deck = make_deck(rules, secrets.SystemRandom())
        give_users(entries)
        setup = replace(self._setup(rules), ruleset_name=PLAY_OFF, deck=deck)
        [game] = self._reserve([setup], [entries])
        store.insert([game])
        notices.nudge()
        return game.id

    def _deck_for(self, table: Sequence[Entry], played: Round) -> tuple[Card, ...]:
        rules, generator = self.rules, secrets.SystemRandom()
        if not all(map(self.event.shares_deals_with, table)):
            return make_deck(rules, generator)
        deck = played.deck.split()
        return deck_of_twin(rules, generator, make_twin(rules, generator, deck), deck)

    def _setup(self, rules: Rules) -> Setup:
        event = self.event
        return Setup(
            ruleset=event.ruleset,
            ruleset_name=event.ruleset_name,
            rules=rules,
            deck=(),
            private=event.private,
            tournament=event.id,
        ).kept_in(event.classroom)

    def _reserve(
        self, setups: Sequence[Setup], tables: Sequence[Sequence[Entry]]
    ) -> list[Snapshot]:
        people = [[store.person_of(each.user) for each in table if each.user] for table in tables]
        grace = self.event.grace_seconds if "grace_seconds" in self.event.kind.options else None
        return creation.reserve(list(zip(setups, people, strict=True)), COUNTDOWN_SECONDS, grace)


def _wait_for_browsers(games: Sequence[Snapshot], countdown: int) -> None:
    """On a server that is slower than the countdown allows for, they get as long again."""
    online, seconds = presence.online(), min(countdown - COUNTDOWN_SECONDS, _LONGEST_WAIT_SECONDS)
    for game in games:
        if online.issuperset(person.user_id for person in game.people):
            game.state.deal_planned_at = game.state.starts_at
            game.state.deal_patience_ms = 1000 * seconds


def _onlookers(event: Tournament) -> QuerySet[User]:
    """The organisers who may watch sealed games, because they will not play those deals.

    In a timed event, one on the waiting list may get a place at any moment, and so may not.
    """
    statuses = [EntryStatus.ENTERED, *([] if event.has_rounds else [EntryStatus.WAITING])]
    playing = event.entries.filter(user__isnull=False, status__in=statuses)
    return event.organisers.exclude(pk__in=playing.values("user"))


def let_watch(event: Tournament, organiser: User) -> None:
    """Open the games that are sealed already to a new organiser, unless they are playing."""
    games = Game.objects.of_tournament(event.id).filter(sealed=True)
    is_at_a_table = games.filter(seats__user=organiser, deadline__isnull=False).exists()
    if _onlookers(event).contains(organiser) and not is_at_a_table:
        add_viewer(games, organiser)


def stop_watching(event: Tournament, organiser: User) -> None:
    watched = Game.objects.of_tournament(event.id).filter(sealed=True, viewers=organiser)
    if watched.exists():
        event.past_viewers.add(organiser)
        remove_viewer(watched, organiser)


def give_users(entries: Sequence[Entry]) -> None:
    """Makes a guest for each entry without a user. The entry's link logs in as that guest."""
    lacking = [entry for entry in entries if entry.user is None]
    guests = new_guests([entry.name[:NAME_LENGTH].strip() for entry in lacking])
    for entry, guest in zip(lacking, guests, strict=True):
        entry.user = guest
    Entry.objects.bulk_update(lacking, ["user"], batch_size=200)


def call_off(game_ids: Sequence[str | None]) -> None:
    """After the commit, end those of these games that are still on. They count for nothing."""
    running = Game.objects.filter(id__in=game_ids, deadline__isnull=False)
    if ids := list(running.values_list("id", flat=True)):
        after_commit(_call_off, ids)


def _call_off(ids: list[str]) -> None:
    submit_all(
        [
            submission
            for game in store.load_many(ids).values()
            for submission in (
                Submission(game.id, commands.CallOff()),
                *(Submission(game.id, commands.Resign(), person) for person in game.people),
            )
        ]
    )
    moderation.correct(ids, voided=True)


def unseal_finished_rounds(event_id: str | None = None) -> None:
    """Makes a round's games public once all have ended, which may be after the event has.

    They are twins of one deal, so any of them would give away the cards of one that is still on.
    """
    finished = Round.objects.filter(sealed=True, finished_at__isnull=False)
    if event_id:
        finished = finished.filter(tournament=event_id)
    still_on = Table.objects.filter(round=OuterRef("pk"), game__deadline__isnull=False)
    for played in finished.exclude(Exists(still_on)):
        turns.mark_awaited()
        sealed = played.tables.filter(game__sealed=True).values_list("game", flat=True)
        ids = list(sealed[:MOST_UNSEALED_IN_A_RUN])
        for first in paced(range(0, len(ids), _UNSEALED_AT_ONCE)):
            unseal(*ids[first : first + _UNSEALED_AT_ONCE])
        if not sealed.exists():
            Round.objects.filter(pk=played.pk).update(sealed=False)
