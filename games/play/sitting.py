"""A sitting: the games that follow one another through "Play again", with no long break."""

from collections import Counter
from typing import Final, NamedTuple

from games.play import series, store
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


def sitting_at(game: Snapshot, user_id: int) -> Sitting:
    """How things stand for a player after this game or, if it is a waiting room, before it."""
    played, counted = _games_up_to(game)
    latest = series.latest_known_to(user_id, game).game
    room = latest if latest.state.status is Status.WAITING else None
    wins = Counter(_identity(winner) for each in counted if (winner := _sole_winner(each)))
    players = [
        Sitter(
            person.user_id,
            person.name,
            wins[_identity(person)],
            room.is_played_by(person.user_id) if room and person.user_id else None,
        )
        for person in (played[0].people if played else ())
    ]
    has_gone_on = latest is not game and latest.state.status is Status.PLAYING
    as_team = bool(played) and played[0].is_team_game
    return Sitting(len(counted), players, room.id if room else None, has_gone_on, as_team)


def _games_up_to(game: Snapshot) -> tuple[list[Snapshot], list[Snapshot]]:
    """The sitting's games that are over, newest first, and those of them that count."""
    is_void = series.ids_up_to(game.id, MOST_GAMES)
    games = store.load_many(list(is_void))
    played, next_began_at = [], game.state.started_at or game.state.changed_at
    for each in filter(None, map(games.get, is_void)):
        began_at, ended_at = each.state.started_at, each.state.ended_at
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
