import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import LAN_NAME, LAPTOP, NARROW_PHONE, PHONE, assert_accessible
from tests.support.cards import sets_in


def find(player, sets, already=0):
    for count, cards in enumerate(sets, start=already + 1):
        player.pick(cards)
        expect(player.page.locator("#deck")).to_contain_text(f"{count} of 6")


def start(player):
    player.button("Start Puzzle").click()
    player.wait_for_cards()
    return sets_in(player.table())


def test_a_guest_solves_it_registers_and_is_ranked(person):
    player = person(PHONE)
    page = player.page
    page.goto("/daily/")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"\d+:\d\d"))
    assert_accessible(page)
    sets = start(player)
    find(player, sets[:3])
    expect(page.locator("#clock")).not_to_have_text("0:00")
    page.reload()
    expect(page.locator("#deck")).to_contain_text("3 of 6")
    assert re.fullmatch(r"0:(?!00)\d\d", page.locator("#clock").inner_text())
    find(player, sets[3:], 3)
    expect(page.locator("#summary")).to_contain_text("That would be 1st of 1")
    assert_accessible(page)

    page.locator("#summary").get_by_role("link", name="Sign up").click()
    player.sign_up("ada")
    find(player, start(player))
    expect(page.locator("#summary")).to_contain_text("Your streak is 1 day.")
    shared = page.get_by_label("Your result, to share").input_value()
    assert re.fullmatch(
        r"Tercet daily: Puzzle #\d\n\d:\d\d\.\d\n[🟩🟨🟥]{6}\nhttp\S+/daily/", shared
    )
    page.get_by_role("link", name="See the ranking").click()
    expect(page.locator("tr.own")).to_contain_text(re.compile(r"1\s+ada"))
    assert_accessible(page)
    page.goto("/")
    expect(page.locator("main")).to_contain_text("1 day in a row")


# Chromium cannot be told that a page is an installed app's.
AS_INSTALLED = """
    const real = matchMedia;
    window.matchMedia = (query) => real(query.includes("standalone") ? "all" : query);
"""


def test_one_tap_on_a_small_phone_starts_it_and_the_hub_shares_over_plain_http(person, site):
    player = person(NARROW_PHONE, timezone_id="Pacific/Kiritimati", locale="en-GB")
    page, address = player.page, f"http://{LAN_NAME}:{site.port}"
    page.goto(address)
    expect(player.button("Play the daily")).to_be_in_viewport(ratio=1)
    with page.expect_request("**/start/") as sent:
        player.button("Play the daily").tap()
    assert sent.value.post_data_json["time_zone"] == "Pacific/Kiritimati"
    player.wait_for_cards()
    find(player, sets_in(player.table()))
    expect(page.locator("#summary")).to_contain_text(re.compile("next puzzle comes at (14|2):00"))
    page.goto(f"{address}/daily/")
    expect(page.locator("#streak-note")).to_contain_text(re.compile(r"by \w+day,? \d+:59\."))
    expect(page.locator("main")).to_contain_text(re.compile("next puzzle comes at (14|2):00"))
    expect(page.locator("#own-result")).to_have_text(re.compile(r"\d:\d\d\.\d"))
    expect(player.button("Share")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    player.button("Share").tap()
    expect(player.button("Copied")).to_be_visible()


def test_only_the_installed_apps_icon_starts_it_unasked(person):
    player = person(PHONE, timezone_id="UTC")
    page, posts = player.page, []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.goto("/daily/?start")
    expect(page).to_have_url(re.compile("/daily/$"))
    page.add_init_script(AS_INSTALLED)
    page.goto("/daily/?start", referer="http://elsewhere.example/")
    expect(page).to_have_url(re.compile("/daily/$"))
    expect(player.button("Start Puzzle")).to_be_visible()
    assert posts == []
    page.goto("/daily/?start", wait_until="commit")
    player.wait_for_cards()
    assert [url.endswith("/start/") for url in posts] == [True]


def test_a_hint_and_giving_up_each_ask_first(person):
    player = person()
    player.page.goto("/daily/")
    start(player)
    player.page.keyboard.press("0")
    player.button("Keep looking").click()
    expect(player.page.locator(".hinted")).to_have_count(0)
    player.button("Hint").click()
    player.button("Take the hint").click()
    expect(player.page.locator(".hinted")).to_have_count(1)
    player.button("Give up").click()
    player.page.get_by_role("dialog").get_by_role("button", name="Give up").click()
    expect(player.page.locator("#summary")).to_contain_text("The answers appear")


@pytest.mark.parametrize("slug", ["puzzle", "puzzle-quads"])
def test_a_past_puzzle_prints_on_two_pages_and_can_be_played(person, site, slug):
    deal = "from games.daily.schedule import *; challenges_on(date(2020, 2, 29))"
    site.run("shell", "-c", deal)
    player = person(LAPTOP, color_scheme="dark")
    page = player.page
    for path in (
        "archive/2020-02",
        f"{slug}/month",
        f"{slug}/2020-02-29",
        f"{slug}/2020-02-29/sheet",
    ):
        assert page.goto(f"/daily/{path}/").ok
        assert_accessible(page)
    for paper in ("A4", "Letter"):
        margin = dict.fromkeys(("top", "bottom", "left", "right"), "1.5cm")
        assert b"/Count 2" in page.pdf(format=paper, margin=margin)
    page.go_back()
    player.button("Play it unranked").click()
    player.wait_for_cards()
