"""One table's cards and their sets, for the class to look at together."""

from itertools import islice
from typing import NamedTuple

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from config.common.api.errors import ApiError
from games.history.replay import MOST_SETS_SHOWN, cards_in_play
from games.learn.review import review_of
from games.play import store
from games.records.export import record_of
from games.rules.cards import Card
from tournaments.clubs.lessons.overview import may_discuss
from tournaments.clubs.models import Lesson


class Discussion(NamedTuple):
    number: int
    cards: list[Card]
    sets: list[tuple[Card, ...]]


def discussion_of(lesson: Lesson, number: int) -> Discussion:
    """The cards as they lie. Where a game was played out, those that took longest."""
    table = get_object_or_404(lesson.current_tables, number=number)
    game = store.load(table.game_id)
    if game.board is None or not may_discuss(game):
        raise ApiError(409, "nothing_to_show", _("This table has no cards to show just now."))
    sets = list(islice(game.board.open_sets(game), MOST_SETS_SHOWN))
    if not sets and (record := record_of(table.game)):
        stalls = (stall for stall in review_of(record).stalls if stall.sets)
        if stall := next(stalls, None):
            return Discussion(number, stall.table, stall.sets)
    return Discussion(number, cards_in_play(game), sets)
