"""A lesson over real sockets, with two teachers who press at the same moment."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.login_cards import class_with_cards, logged_in
from tests.support.services import wait_until


def test_two_teachers_at_once_start_seat_and_move_on_only_once(server):
    teachers = first, second = server.players("first-of-two", "second-of-two")
    club, cards = class_with_cards(first, "Ada", "Ben", "Cy")
    first.post(f"{club}members/", {"username": second.name})
    ada, ben, late = (logged_in(server.http, card) for card in cards)

    def both(path, body=None):
        """The answer to whichever came first, and the other's code."""
        with ThreadPoolExecutor(2) as pool:
            answers = pool.map(lambda teacher: teacher.post(path, body), teachers)
        won, lost = sorted(answers, key=lambda answer: answer.status_code)
        assert won.is_success, won.text
        return won.json(), lost.json().get("code")

    def here():
        return sum(each["online"] for each in first.get(f"{club}attendance/").json()["pupils"])

    plan = {"ruleset": "classic", "table_size": 2}
    with ada.socket_at("/ws/me/") as adas, ben.socket_at("/ws/me/") as bens:
        wait_until(lambda: here() == 2)
        lesson, code = both(f"{club}lessons/", plan)
        path, [game] = f"{club}lessons/{lesson['id']}/", lesson["games"]
        assert code == "lesson_running"
        assert [each.next("notice")["game"] for each in (adas, bens)] == [game, game]

        with ada.socket(game) as table:
            assert both(f"{path}pause/")[1] is None
            assert both(f"{path}latecomers/", {"pupils": [late.name]})[1] == "already_seated"
            assert both(f"{path}resume/")[1] is None
            ben.take_sets(game)
            lesson, code = both(f"{path}rounds/", plan | {"after": 1})
            assert (lesson["round"], code) == (2, "round_started")
            table.update_where(lambda view: view["ending"] == "stopped")
        assert [adas.next("notice")["game"]] == lesson["games"]

    assert len(ada.view(game)["players"]) == 3
    assert both(f"{path}end/")[1] is None
    assert first.get(f"{path}live/").json()["sets"] == 1
    assert first.request("DELETE", club).status_code == 204
