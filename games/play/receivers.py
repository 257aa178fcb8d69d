"""Keeps games in step with what happens to their players' accounts."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver

from accounts import guard, signals
from accounts.chat.models import Message
from accounts.models import User
from config.common.locks import Lock
from games.models import Game, Move, Seat
from games.play import store
from games.play.chat import GameChat
from games.play.leaving import take_out
from games.play.listings import games_of
from games.play.pass_and_play import numbered_name
from games.play.write import Submission
from games.play.writer import submit
from games.rules.commands import Refresh

guard.guards("game_id")(store.classroom_of)


@receiver([signals.renamed, signals.automated])
def refresh_games_of(user: User, **kwargs: Any) -> None:
    _refresh(_unfinished_games(user))


@receiver(signals.names_nearby_requested)
def names_at_tables(user: User, **kwargs: Any) -> list[str]:
    games = store.load_many(_unfinished_games(user)).values()
    seated = (game for game in games if game.seat_of(user.pk) is not None)
    return [each.name for game in seated for each in game.people if each.user_id != user.pk]


@receiver(signals.guest_became_user)
def hand_over_seats(guest: User, user: User, **kwargs: Any) -> None:
    _lock_games_and_results(guest)
    Game.objects.filter(keeper=guest).update(keeper=user)
    # Nobody sits twice: where both played, the guest keeps their seat.
    Seat.objects.filter(user=guest).exclude(game__seats__user=user).update(user=user)


@receiver(signals.automation_starting)
def hold_deals(user: User, **kwargs: Any) -> None:
    store.load_many(_unfinished_games(user), lock=True)


@receiver(signals.rated_games_requested)
def has_rated_game(user: User, **kwargs: Any) -> bool:
    """A room that is not counting down yet only stops being rated."""
    begun = Q(board__isnull=False) | Q(state__has_key="starts_at")
    return games_of(user).filter(begun, rated=True).exists()


@receiver(signals.leaving)
def leave_games(user: User, **kwargs: Any) -> None:
    take_out(user, games_of(user))


@receiver(signals.deleting)
def forget(user: User, stand_in: User, **kwargs: Any) -> None:
    unfinished = _unfinished_games(user)
    _lock_games_and_results(user)
    games, others = (
        games_of(user),
        Seat.objects.filter(game=OuterRef("pk"), name="").exclude(user=user),
    )
    Move.objects.filter(game__in=games, sender_id=user.pk).update(sender_id=None)
    (games.exclude(Exists(others)) | games.filter(keeper=user)).delete()
    # A rebuild of the ratings needs the rated seats. The others keep no link to the account.
    Seat.objects.filter(user=user, game__rated=True).update(user=stand_in)
    transaction.on_commit(partial(_refresh, unfinished))


@receiver(signals.withdrawing)
def withdraw(user: User, stand_in: User, **kwargs: Any) -> None:
    """What they played alone moves into the class. In other games they become a deleted player."""
    unfinished = _unfinished_games(user)
    _lock_games_and_results(user)
    games = games_of(user).exclude(classroom=user.classroom)
    others = Seat.objects.filter(game=OuterRef("pk"), name="").exclude(user=user)
    for seat in Seat.objects.filter(game__in=games.filter(keeper=user)):
        if seat.game.state["players"][seat.number].get("mind") is None:
            seat.name = numbered_name(seat.number)
            seat.save(update_fields=["name"])
    alone = games.filter(~Exists(others), tournament="")
    # What watchers said there is strangers' text.
    chats = [GameChat.key_of(game_id) for game_id in alone.values_list("id", flat=True)]
    Message.objects.filter(place__in=chats).delete()
    alone.update(classroom=user.classroom, private=True)
    Move.objects.filter(game__in=games, sender_id=user.pk).update(sender_id=None)
    Seat.objects.filter(user=user, game__in=games.filter(rated=True)).update(user=stand_in)
    Seat.objects.filter(user=user, game__in=games).update(user=None)
    Game.viewers.through.objects.filter(user=user).delete()
    # The name of a ruleset is free text, and the catalogue shows its owner.
    user.rulesets.update(public=False)
    transaction.on_commit(partial(_refresh, unfinished))


def _lock_games_and_results(user: User) -> None:
    """Take the locks in the same order as the write path does, so that the two cannot deadlock."""
    list(games_of(user).order_by("id").select_for_update(no_key=True).values_list("id"))
    Lock.RESULTS.take()


def _refresh(game_ids: list[str]) -> None:
    for game_id in Game.objects.filter(id__in=game_ids).values_list("id", flat=True):
        submit(Submission(game_id, Refresh()))


def _unfinished_games(user: User) -> list[str]:
    games = games_of(user).filter(deadline__isnull=False)
    return list(games.values_list("id", flat=True))
