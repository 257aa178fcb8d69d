"""Each seat's round trip, and how long its claims wait so that distance decides no race.

The figures are kept in the game's state, which every command loads in any case. They are no part
of play: they change no `seq` and are in no record. See docs/lag.md.
"""

from typing import Final

from msgspec.structs import replace

from games.rules import commands
from games.rules.state import Lag, Player
from games.rules.step import Snapshot

# A smaller difference is one network, or a busy server, and is not worth a second commit.
SMALLEST_HOLD_MS: Final = 10
# A figure that its socket does not renew lapses after so long.
LASTS_MS: Final = 30_000
# Somebody who loses a race by no more than this is told by how much.
CLOSE_RACE_MS: Final = 1000
_SOCKETS_KEPT: Final = 4


def racing_seats(game: Snapshot) -> list[int]:
    """The seats that compete for the same cards at the same time, or will once they are dealt."""
    rules, seats = game.setup.rules, game.state.seats_in_play()
    is_race = not (rules.takes_turns or rules.cooperative or game.setup.keeper_id)
    return seats if is_race and len(seats) > 1 and not game.state.is_over else []


def hold_ms(game: Snapshot, seat: int) -> int:
    """By how much this seat is nearer to the server than the furthest one."""
    players = game.state.players
    if not is_measured(game) or seat not in (seats := racing_seats(game)):
        return 0
    lead = max(_counted_ms(players[each]) for each in seats) - _counted_ms(players[seat])
    return lead if lead >= SMALLEST_HOLD_MS else 0


def longest_hold_ms(game: Snapshot) -> int:
    return max(map(_counted_ms, game.state.players))


def is_measured(game: Snapshot) -> bool:
    return any(player.lags for player in game.state.players)


def with_report(game: Snapshot, seat: int, report: commands.ReportLag, now: int) -> Snapshot:
    lags = [each for each in game.state.players[seat].lags if each.socket != report.socket]
    if report.ms is not None:
        lags.append(Lag(report.ms, min(report.ms, report.cap_ms), now + LASTS_MS, report.socket))
    players = list(game.state.players)
    players[seat] = replace(players[seat], lags=sorted(lags)[:_SOCKETS_KEPT])
    return replace(game, state=replace(game.state, players=players))


def without_lapsed(game: Snapshot, now: int) -> Snapshot:
    if not is_measured(game):
        return game
    # A figure that seems to be from the future was taken before the clock was set back.
    players = [
        replace(player, lags=[each for each in player.lags if 0 < each.until - now < 2 * LASTS_MS])
        for player in game.state.players
    ]
    return replace(game, state=replace(game.state, players=players))


def next_lapse(game: Snapshot) -> int | None:
    return min((each.until for player in game.state.players for each in player.lags), default=None)


def player_view(game: Snapshot, seat: int) -> dict[str, int]:
    lags = game.state.players[seat].lags
    return {"lag_ms": lags[0].ms} if lags and seat in racing_seats(game) else {}


def margin_ms(game: Snapshot, won_at: int | None, now: int) -> int | None:
    """By how much a close race was lost. Where nobody is measured, that would only be a guess."""
    if won_at is None or now - won_at > CLOSE_RACE_MS or not is_measured(game):
        return None
    return max(1, now - won_at)


def _counted_ms(player: Player) -> int:
    return player.lags[0].counted_ms if player.lags else 0
