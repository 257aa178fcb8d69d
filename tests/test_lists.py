"""A list asks the database as often with many rows as with few."""

import pytest

from tests.support import lists
from tests.support.inprocess import browser

LISTS = {
    "lobby": lists.lobby,
    "game_chat": lists.game_chat,
    "event_chat": lists.event_chat,
    "club_chat": lists.club_chat,
    "friends": lists.friends,
    "progress": lambda reader, rows: lists.progress(reader, rows, weeks=rows),
    "season": lists.season,
}


@pytest.mark.django_db
@pytest.mark.parametrize("name", LISTS)
def test_the_queries_of_a_list_do_not_grow_with_its_rows(name, clock):
    def costs(rows):
        [reader] = lists.new_users(1)
        addresses, client = LISTS[name](reader, rows), browser(reader.username)
        return {way: lists.cost_of(shown, client) for way, shown in addresses.items()}

    few, many = costs(2), costs(4)
    for way in few:
        assert 0 < few[way].rows < many[way].rows, way
        assert few[way].queries == many[way].queries, way
