"""An online event's games."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import Final

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from accounts.guests import new_guest
from accounts.models import NAME_LENGTH, User
from games import creation, moderation, store
from games.live.writer import submit_all
from games.models import Game
from games.rules import commands
from games.rules.dealing import make_deck, make_twin
from games.rules.figures import suggested_table
from games.rules.ruleset import Rules
from games.rules.state import Setup
from games.sealing import unseal
from games.write import Submission
from tournaments.models import Entry, EntryStatus, Round, Tournament

COUNTDOWN_SECONDS: Final = 5
PLAYOFF_SECONDS: Final = 120


class Dealer:
    """Opens games for one event."""

    def __init__(self, event: Tournament) -> None:
        self.event = event
        playing = event.entries.filter(status=EntryStatus.ENTERED, user__isnull=False)
        self.viewers = list(event.organisers.exclude(pk__in=playing.values("user")))

    def new_deck(self) -> str:
        return " ".join(make_deck(self.event.rules, secrets.SystemRandom()))

    def open_game(self, played: Round, entries: Sequence[Entry]) -> str:
        event, rules = self.event, self.event.rules
        seconds = min(60 * event.game_minutes, rules.time_limit or 60 * event.game_minutes)
        is_alone = len(entries) == 1
        if is_alone and event.ends_at:
            left = event.ends_at - timezone.now() - timedelta(seconds=COUNTDOWN_SECONDS)
            seconds = max(1, min(seconds, int(left.total_seconds())))
        deck = make_twin(rules, secrets.SystemRandom(), played.deck.split())
        rules = replace(rules, time_limit=seconds, late_join=False)
        return self._open(rules, tuple(deck), entries, rated=event.rated)

    def open_playoff(self, entries: Sequence[Entry]) -> str:
        """A race to one set, with the event's cards, however they are otherwise played."""
        own = self.event.rules
        same = ("pack", "pack_size", "match", "set_size", "purity", "extra")
        rules = Rules(
            **{name: getattr(own, name) for name in same}, target=1, time_limit=PLAYOFF_SECONDS
        )
        rules = replace(rules, table=own.table if own.play == "race" else suggested_table(rules))
        return self._open(rules, make_deck(rules, secrets.SystemRandom()), entries, name="Play-off")

    def _open(
        self,
        rules: Rules,
        deck: tuple[str, ...],
        entries: Sequence[Entry],
        *,
        rated: bool = False,
        name: str = "",
    ) -> str:
        event = self.event
        setup = Setup(
            ruleset=event.ruleset,
            ruleset_name=name or event.ruleset_name,
            rules=rules,
            deck=deck,
            private=event.private,
            rated_asked=rated,
            # A play-off has a deal of its own, and so nothing to give away.
            sealed=not name,
            tournament=event.id,
        )
        people = [store.person_of(user_of(entry)) for entry in entries]
        grace = event.grace_seconds if len(people) > 1 else None
        game = creation.open_reserved(setup, people, COUNTDOWN_SECONDS, grace)
        through = Game.viewers.through
        through.objects.bulk_create(through(game_id=game.id, user=user) for user in self.viewers)
        return game.id


def user_of(entry: Entry) -> User:
    """An entry that is only a name gets a guest, whom its link turns a browser into."""
    if entry.user is None:
        entry.user = new_guest(entry.name[:NAME_LENGTH].strip())
        entry.save(update_fields=["user"])
    return entry.user


def call_off(game_ids: Sequence[str | None]) -> None:
    """After the commit, end those of these games that are still on. They count for nothing."""
    running = Game.objects.filter(id__in=game_ids, deadline__isnull=False)
    if ids := list(running.values_list("id", flat=True)):
        transaction.on_commit(partial(_call_off, ids), robust=True)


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


def unseal_finished_rounds() -> None:
    for played in Round.objects.filter(sealed=True, finished_at__isnull=False):
        unseal(*played.tables.filter(game__sealed=True).values_list("game", flat=True))
        Round.objects.filter(pk=played.pk).update(sealed=False)
