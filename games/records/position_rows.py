"""A game's positions as rows of a spreadsheet."""

import logging
from collections.abc import Iterable, Iterator
from typing import Final

from games.rules.cards import Card
from games.rules.positions import claims_in, positions
from games.rules.record import Record, ReplayError

logger = logging.getLogger(__name__)

_OF_THE_GAME: Final = "ruleset started_at rated voided house_rules tournament daily".split()
_OF_THE_PLAYER: Final = "seat user_id name kind".split()
HEADER: Final = [
    "game",
    *_OF_THE_GAME,
    *_OF_THE_PLAYER,
    *"automated rating number at_ms table last_set sets more cards outcome took_ms".split(),
]
_GAP: Final = "_"


def position_rows(record: Record) -> Iterator[list[object]]:
    shared = [record["id"], *(record[name] for name in _OF_THE_GAME)]
    try:
        for position in positions(claims_in(record)):
            player, number = record["players"][position["seat"]], position["number"]
            yield [
                *shared,
                *(player[name] for name in _OF_THE_PLAYER),
                player.get("automated", False),
                player.get("rating"),
                number,
                record["moves"][number - 1]["at_ms"],
                _cell(position["table"]),
                _cell(position.get("last_set") or ()),
                "|".join(map(_cell, position["sets"])),
                position.get("more", False),
                _cell(position["cards"]),
                position["outcome"],
                position["took_ms"],
            ]
    except ReplayError as error:
        # One bad game must not cut off all that come after it.
        logger.error("Game %s does not replay, at move %s: %s", record["id"], error.move, error)


def _cell(cards: Iterable[Card | None]) -> str:
    return " ".join(card or _GAP for card in cards)
