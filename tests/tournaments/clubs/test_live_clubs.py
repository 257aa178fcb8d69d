"""Clubs on a real server, with either database."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.events import Desk


def test_organisers_who_leave_at_once_hand_the_club_on_and_stop_hearing_its_chat(server):
    ada, bob, cy = server.players("club-ada", "club-bob", "club-cy")
    club = ada.post("clubs/", {"name": "Owls", "kind": "club"}).json()
    path = f"clubs/{club['id']}/"
    for each in bob, cy:
        each.post(f"{path}members/", {"code": club["code"]})
    ada.request("PATCH", f"{path}members/{bob.name}/", {"role": "organiser"})
    event = Desk(ada, club=club["id"])
    assert ada.request("PATCH", path, {"private": True}).json()["members"] == 3

    with bob.socket_at(f"/ws/{path}?chat=1") as socket, ThreadPoolExecutor() as pool:
        cy.post(f"{path}chat/", {"text": "Before"})
        assert socket.next("chat")["message"]["text"] == "Before"
        left = pool.map(
            lambda each: each.request("DELETE", f"{path}members/{each.name}/"), (ada, bob)
        )
        assert [each.status_code for each in left] == [204, 204]
        cy.post(f"{path}chat/", {"text": "After"})
        assert socket.next("chat", "error")["code"] == "not_member"
    assert [(each["role"], each["members"]) for each in cy.all("clubs/")] == [("organiser", 1)]
    assert [each.get(f"{event.path}log/").status_code for each in (ada, bob, cy)] == [403, 403, 200]
