import re

from playwright.sync_api import expect

from tests.support.browsing import PHONE, assert_accessible_in_both_themes, box_of
from tests.support.events import Desk, games

HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNT_TONES = """() => {
    window.tones = 0;
    OscillatorNode.prototype.start = () => window.tones++;
    OscillatorNode.prototype.stop = () => {};
}"""


def event_with(site, person, name):
    """An online event that is ready to start, of somebody at a browser and one rival."""
    organiser, rival = site.players(f"{name}-org", f"{name}-rival")
    client = site.browser(name)
    desk = Desk(organiser, venue="online")
    desk.seat(client.caller(), rival)
    person.log_in(name)
    return desk


def test_a_background_tab_calls_a_player_and_takes_them_to_the_table_when_they_look(person, site):
    player = person(PHONE)
    desk, page = event_with(site, player, "Tess"), player.page
    page.goto("/rankings/")
    title = page.title()
    page.get_by_role("heading").first.tap()
    page.evaluate(COUNT_TONES)
    page.evaluate(HIDE, True)
    desk.start()
    expect(page.get_by_role("log")).to_contain_text("Your tournament table is ready.")
    expect(page).to_have_title(f"● Your game is on. · {title}")
    assert page.evaluate("tones") > 0
    assert_accessible_in_both_themes(page)
    page.evaluate(HIDE, False)
    expect(page).to_have_url(re.compile(games(desk)[0]))
    player.wait_for_cards()
    expect(page.locator(".toast")).to_have_count(0)


def test_a_call_covers_nothing_and_takes_nobody_out_of_a_game_with_others(person, site):
    player, host = person(PHONE), site.guest()
    desk, page = event_with(site, player, "Uma"), player.page
    game = host.open()
    page.goto(f"/games/{game}/")
    player.button("Join the game").click()
    expect(player.button("Leave")).to_be_visible()
    host.send(game, "start")
    player.wait_for_cards()
    desk.start()
    expect(page.get_by_role("link", name="Go to your table")).to_be_visible()
    toast, table = (box_of(page.locator(each)) for each in (".toast", "#table"))
    assert toast["y"] + toast["height"] <= table["y"]
    assert table["y"] + table["height"] <= PHONE["viewport"]["height"]
    player.take_a_set()
    assert game in page.url


def test_trouble_with_the_personal_socket_shows_no_banner(person, site):
    player, attempts = person(), []

    def refuse(socket):
        attempts.append(socket)
        socket.close()

    player.page.route_web_socket(re.compile("/ws/me/"), refuse)
    player.sit_with(site.guest())
    while len(attempts) < 6:
        player.page.wait_for_timeout(100)
        assert player.page.locator("#connection").text_content() == ""
