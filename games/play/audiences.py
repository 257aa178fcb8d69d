"""Makes the updates for a game's sockets. Those who may not see its cards have their own group."""

from enum import StrEnum
from typing import Any

from django.utils import translation

from accounts.models import User
from config.realtime.broadcasts import Broadcast
from games.models import Game
from games.play.messages import translate_update, update_text
from games.rules.lag import player_view, racing_seats
from games.rules.state import Status
from games.rules.step import Snapshot, Step
from games.rules.view import sentences_in_view
from games.sentences.sentence import to_stored


class Audience(StrEnum):
    EVERYBODY = "everybody"
    INSIDERS = "insiders"
    OUTSIDERS = "outsiders"

    def group(self, game_id: str) -> str:
        return f"game.{game_id}.outside" if self is Audience.OUTSIDERS else f"game.{game_id}"

    @property
    def sees_cards(self) -> bool:
        return self is not Audience.OUTSIDERS


def audience_of(game: Snapshot, user: User | None) -> Audience:
    """The one place that decides who may see the cards of a sealed game."""
    if not game.setup.stakes.hides_cards_from_watchers:
        return Audience.EVERYBODY
    is_insider = user is not None and (
        game.is_played_by(user.pk) or Game.objects.filter(id=game.id, viewers=user).exists()
    )
    return Audience.INSIDERS if is_insider else Audience.OUTSIDERS


def racers_of(game: Snapshot) -> list[int]:
    """The users whose sockets should report their lag."""
    return [user_id for seat in racing_seats(game) if (user_id := game.people[seat].user_id)]


def broadcasts_for(step: Step) -> list[Broadcast]:
    if step.game.setup.stakes.hides_cards_from_watchers:
        return [_update(step, Audience.INSIDERS), _update(step, Audience.OUTSIDERS)]
    update = _update(step, Audience.EVERYBODY)
    if step.before.setup.stakes.hides_cards_from_watchers:
        return [update, update._replace(group=Audience.OUTSIDERS.group(step.game.id))]
    return [update]


def lag_news(before: Snapshot, game: Snapshot) -> list[Broadcast]:
    """A new figure is no update, so those who show it are told apart."""
    is_in_room = game.board is None and game.state.starts_at is None
    if is_in_room or (lags := _lags(game)) == _lags(before):
        return []
    message = {"type": "lag.changed", "lag_ms": lags}
    return [
        Broadcast(each.group(game.id), message) for each in (Audience.INSIDERS, Audience.OUTSIDERS)
    ]


def _lags(game: Snapshot) -> list[int | None]:
    return [player_view(game, seat).get("lag_ms") for seat in range(len(game.people))]


def _update(step: Step, audience: Audience) -> Broadcast:
    message: dict[str, Any] = {
        "type": "game.update",
        "audience": audience.value,
        "seq": step.state.seq,
        "access_seq": step.state.access_seq,
        "waiting": step.state.status is Status.WAITING,
        "racers": racers_of(step.game),
        "text": update_text(step.game, step.events, insider=audience.sees_cards),
    }
    sentences = sentences_in_view(step.game, insider=audience.sees_cards)
    if sentences or any("sentence" in event for event in step.events):
        message["sentences"] = {name: to_stored(each) for name, each in sentences.items()}
        message["texts"] = {translation.get_language(): message["text"]}
    return Broadcast(audience.group(step.game.id), message)


def text_in(language: str, message: dict[str, Any]) -> str:
    """An update for one socket. Most updates hold no sentence, and are the same for everybody.

    A process's sockets share the message, so the first to need a language makes it for the others.
    """
    if (texts := message.get("texts")) is None:
        return str(message["text"])
    if language not in texts:
        with translation.override(language):
            texts[language] = translate_update(message["text"], message["sentences"])
    return str(texts[language])
