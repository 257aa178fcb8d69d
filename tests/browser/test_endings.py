"""What the table says is true for whoever reads it, and the way on to the next game."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import PHONE, assert_accessible, box_of
from tests.support.cards import CLASSIC, NOT_A_SET, first_set

INVITATION = "If they play again, you can join."


def test_a_resignation_is_told_truly_and_the_review_leads_on_to_the_next_game(site, person):
    [rival], player, watcher = site.players("Rita"), person(), person()
    game = player.sit_with(rival)
    watcher.page.goto(f"/games/{game}/")
    expect(watcher.status).to_contain_text(INVITATION)
    player.page.locator("#ask-resign").click()
    player.page.locator("#confirm-resign").click()
    expect(player.page.locator("#result-detail")).to_have_text("You resigned.")
    expect(watcher.page.locator("#result-detail")).to_have_text("Sam resigned.")

    player.page.get_by_role("link", name="Review").click()
    expect(player.page.get_by_text("Who took what")).to_be_visible()
    following = rival.post(f"games/{game}/again/").json()["id"]
    expect(player.button("Join the next game")).to_be_visible()
    assert_accessible(player.page)
    expect(player.page.locator("#sitting li")).to_have_text(["Rita 1 wants to play again", "Sam 0"])
    # A new page ignores the key for a moment, since it may have been meant for the last one.
    player.page.wait_for_timeout(700)
    player.page.keyboard.press("Enter")
    expect(player.button("Leave")).to_be_visible()
    assert [each["name"] for each in rival.view(following)["players"]] == ["Rita", "Sam"]


def test_a_lone_player_reads_both_costs_and_a_watcher_is_promised_no_seat(site, person):
    host, player, watcher = site.guest(), person(), person()
    game = host.open(deck=CLASSIC)
    player.join(f"/games/{game}/", "Sam")
    host.send(game, "leave")
    player.button("Start the game").click()
    player.wait_for_cards()
    watcher.page.goto(f"/games/{game}/")
    expect(watcher.status).to_have_text("You are watching.")
    player.pick(NOT_A_SET)
    expect(player.status).to_contain_text("Not a set (−1, +5 s).")
    expect(watcher.status).to_contain_text("Sam claimed wrongly (−1, +5 s).")


# At the very moment when the result appears, which a test's own tap could not hit.
NOTE_THE_MOMENT = """() => new MutationObserver((_, observer) => {
    if (document.getElementById("result").hidden) return;
    observer.disconnect();
    const button = document.getElementById("play-again");
    const { x, y, width, height } = button.getBoundingClientRect();
    window.moment = {
        takesTaps: document.elementFromPoint(x + width / 2, y + height / 2) === button,
        celebrates: document.querySelector(".confetti") !== null,
    };
}).observe(document.body, { attributes: true, subtree: true })"""


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_win_is_celebrated_once_and_play_again_is_in_reach_but_takes_no_stray_tap(
    site, person, motion
):
    player = person(PHONE, viewport={"width": 320, "height": 568}, reduced_motion=motion)
    page, again = player.page, player.page.locator("#play-again")
    player.sit_with(site.guest(), rules={"target": 1})
    page.evaluate(NOTE_THE_MOMENT)
    cards = first_set(player.table())
    player.pick(cards)
    expect(page.locator("#result-title")).to_have_text("You win!")
    assert page.evaluate("moment") == {"takesTaps": False, "celebrates": motion != "reduce"}
    expect(page.locator("#highlights tercet-card")).to_have_count(3)
    expect(again).to_be_in_viewport(ratio=1)
    again.tap(trial=True)

    page.reload()
    expect(page.locator("#highlights")).to_contain_text("Your quickest set")
    assert page.locator(".confetti, .arriving, .deaf").count() == 0
    again.tap()
    expect(player.button("Leave")).to_be_visible()


def test_a_slow_result_moves_neither_the_table_before_it_nor_play_again_after_it(site, person):
    player, held = person(PHONE), []
    page, again = player.page, player.page.locator("#play-again")
    player.sit_with(site.guest(), rules={"target": 1})
    for address in ("**/js/result.js", "**/summary/"):
        page.route(address, lambda route: held.append(route))
    board = box_of(page.locator("#board"))
    with page.expect_request("**/js/result.js"):
        player.pick(first_set(player.table()))
    assert box_of(page.locator("#board")) == board

    with page.expect_request("**/summary/"):
        held.pop().continue_()
    again.tap(trial=True)
    place = box_of(again)
    held.pop().continue_()
    expect(page.locator("#highlights tercet-card")).to_have_count(3)
    assert box_of(again) == place
