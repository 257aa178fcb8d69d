"""People at one table, each in their own language."""

import pytest

from tests.support.cards import NOT_A_SET
from tests.support.wording import english_in


def speaking(language, player, game):
    return player.socket(game, **{"Accept-Language": language})


def test_each_socket_reads_a_wrong_claim_in_its_own_language(server):
    ada, bob, eve = server.guests(3)
    game = ada.deal(bob, rated=True)
    with (
        speaking("he", ada, game) as hebrew,
        speaking("zh-CN", bob, game) as chinese,
        eve.socket(game) as english,
    ):
        result = hebrew.send("claim", cards=NOT_A_SET)
        updates = [each.update_at(result["seq"]) for each in (hebrew, chinese, english)]
        first = [each.first_view["unrated_reason"] for each in (hebrew, chinese, english)]
    reasons = [update["events"][0]["reason"] for update in updates]
    assert reasons[0] == result["detail"]
    assert [update["game"]["unrated_reason"] for update in updates] == first
    for texts in (reasons, first):
        assert len(set(texts)) == 3
        assert [bool(english_in(text)) for text in texts] == [False, False, True]
    assert [update["events"][0]["params"] for update in updates] == [result["params"]] * 3


@pytest.mark.parametrize("language", ["de", "he"])
def test_a_miss_in_memory_is_the_same_in_an_update_as_in_a_fresh_view(server, language):
    ada = server.guest()
    game = ada.deal(
        ruleset="consetration-solo", deck=["0000", "1000", "0100"], rules={"show_seconds": 120}
    )
    with speaking(language, ada, game) as socket:
        last = [socket.send("flip", slot=slot) for slot in range(3)][-1]
        told = socket.update_at(last["seq"])["game"]
    with speaking(language, ada, game) as socket:
        assert told == socket.first_view
    assert told["miss"] != ada.view(game)["miss"]


def test_a_browsers_socket_follows_the_preference(server):
    ada = server.browser_guest()
    ada.request("PATCH", "me/preferences/", {"language": "he"})
    with speaking("en", ada, ada.deal()) as socket:
        assert not english_in(socket.send("claim", cards=NOT_A_SET)["detail"])
