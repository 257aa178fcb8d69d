"""A sitting: the games that follow one another through "Play again", with no long break."""

from collections import Counter
from typing import Final, NamedTuple

from games.play import series, store
from games.rules import handicaps
from games.rules.handicap_offer import offered_handicaps
from games.rules.state import Person, Status
from games.rules.step import Snapshot

LONGEST_BREAK_MS: Final = 3_600_000
MOST_GAMES: Final = 100


class Sitter(NamedTuple):
    user_id: int | None
    name: str
    wins: int
    # Whether they have a seat in the next game's room. None for a bot, or while there is no room.
    agreed: bool | None
    # Seconds of rest in the next game, as things stand.
    handicap: int = 0
    # The seconds that would have made the last game even. None if there is no offer.
    offered_handicap: int | None = None


class Sitting(NamedTuple):
    # Those that were played to an end, and are not void.
    games: int
    # The players of the last game.
    players: list[Sitter]
    # The id of the room that waits for them, if there is one.
    room: str | None
    # Whether a later game is being played.
    has_gone_on: bool
    # Whether they last played as a team, in which nobody counts wins.
    as_team: bool = False
    # The id of the last game, if the reader may take up the handicaps that are offered after it.
    offer_after: str | None = None
    # Whether the last game was gentle, after which a child is shown no tally of defeats.
    is_gentle: bool = False

    @property
    def shows_wins(self) -> bool:
        return not (self.as_team or self.is_gentle)


def sitting_at(game: Snapshot, user_id: int) -> Sitting:
    """How things stand for a player after this game or, if it is a waiting room, before it."""
    played, counted = _games_up_to(game)
    latest = series.latest_known_to(user_id, game).game
    room = latest if latest.state.status is Status.WAITING else None
    wins = Counter(_identity(winner) for each in counted if (winner := _sole_winner(each)))
    has_gone_on = latest is not game and latest.state.status is Status.PLAYING
    if not played:
        return Sitting(0, [], room.id if room else None, has_gone_on)
    last, coming = played[0], handicaps.of(room or latest)
    offer = _offer(last, latest)
    players = [
        Sitter(
            person.user_id,
            person.name,
            wins[_identity(person)],
            room.is_played_by(person.user_id) if room and person.user_id else None,
            coming.get(who, 0),
            None if offer is None else offer.get(who, 0),
        )
        for person, who in zip(last.people, handicaps.holders(last), strict=True)
    ]
    # Until there is a room, any of them becomes its host by opening it.
    is_host = room is None or room.seat_of(user_id) == room.state.host
    offer_after = last.id if offer is not None and is_host and last.is_played_by(user_id) else None
    return Sitting(
        len(counted),
        players,
        room.id if room else None,
        has_gone_on,
        last.is_team_game,
        offer_after,
        last.setup.rules.free_mistakes,
    )


def _offer(last: Snapshot, latest: Snapshot) -> dict[str, int] | None:
    """None once it is taken up, or too late, or the next room is for another kind of game."""
    is_open = latest.id == last.id or (latest.board is None and latest.state.starts_at is None)
    if not is_open or latest.setup.rated_asked or latest.setup.rules != last.setup.rules:
        return None
    offer = offered_handicaps(last)
    return None if offer == handicaps.of(latest) else offer


def _games_up_to(game: Snapshot) -> tuple[list[Snapshot], list[Snapshot]]:
    """The sitting's games that are over, newest first, and those of them that count."""
    is_void = series.ids_up_to(game.id, MOST_GAMES)
    games = store.load_many(list(is_void))
    played, next_began_at = [], game.state.dealt_at or game.state.changed_at
    for each in filter(None, map(games.get, is_void)):
        began_at, ended_at = each.state.dealt_at, each.state.ended_at
        if began_at is None or ended_at is None:
            continue
        if next_began_at - ended_at > LONGEST_BREAK_MS:
            break
        played.append(each)
        next_began_at = began_at
    finished = [each for each in played if each.state.status is Status.FINISHED]
    return played, [each for each in finished if not is_void[each.id]]


def _sole_winner(game: Snapshot) -> Person | None:
    """A tie is nobody's win, and nor is a team's game or a game of one."""
    if game.is_team_game:
        return None
    pairs = zip(game.people, game.state.players, strict=True)
    winners = [person for person, player in pairs if player.rank == 1]
    return winners[0] if len(winners) == 1 < len(game.people) else None


def _identity(person: Person) -> int | str:
    return person.user_id or person.name
