import gzip
from functools import partial

import pytest
from django.conf import settings
from django.utils import translation
from playwright.sync_api import expect

from tests.support.browsing import (
    LAPTOP,
    NARROW_PHONE,
    PHONE,
    PHONE_ON_ITS_SIDE,
    assert_accessible_in_both_themes,
    box_of,
)
from tests.support.cards import A_SET, CLASSIC, TWENTY_WITHOUT_A_SET, first_set
from tests.support.fitting import assert_fits, assert_words_are_whole
from tests.support.login_cards import class_with_cards

DEVICES = {"laptop": LAPTOP, "phone": PHONE, "phone on its side": PHONE_ON_ITS_SIDE}

# The narrowest window for each layout of header.css.
HEADER_WIDTHS = (320, 601, 761, 960, 1200)
SHOW_A_WIDE_USERNAME = """addEventListener("DOMContentLoaded", () => {
  for (const name of document.querySelectorAll(".not-you bdi, h1 bdi")) {
    name.textContent = "mellow-hedgehog-88";
  }
})"""
HEADER_FAULTS = """header => {
  const parts = [...header.querySelectorAll("a, button, summary")]
    .filter((part) => part.checkVisibility())
    .map((part) => ({ part, box: part.getBoundingClientRect() }));
  const overlap = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  return parts.flatMap(({ part, box }) => {
    const bar = part.closest("nav") ?? header;
    const line = bar.getBoundingClientRect();
    const faults = {
      "off its line": box.top < line.top || box.bottom > line.bottom || line.height > 60,
      "off the screen": box.left < 0 || box.right > innerWidth + 0.5,
      cut: part.scrollWidth > part.clientWidth + 1,
      covered: parts.some((other) => other.part !== part && overlap(box, other.box)),
      small: !part.matches(".button, .not-you a") && Math.min(box.width, box.height) < 44,
    };
    const name = part.textContent.trim() || part.ariaLabel;
    return Object.keys(faults).filter((fault) => faults[fault]).map((fault) => `${name}: ${fault}`);
  });
}"""


@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_axe_finds_nothing(person, site, device):
    player = person(DEVICES[device])
    page, rival = player.page, site.guest()

    def check_dialog(opener):
        player.button(opener).click()
        assert_accessible_in_both_themes(page)
        page.keyboard.press("Escape")

    player.host()
    assert_accessible_in_both_themes(page)
    check_dialog("Change rules")
    check_dialog("Settings")

    game = rival.open("tabletop", deck=A_SET)
    page.goto(f"/games/{game}/")
    assert_accessible_in_both_themes(page)
    player.join(page.url, "Sam")
    rival.send(game, "start", countdown=2)
    expect(page.locator("#countdown")).to_be_visible()
    assert_accessible_in_both_themes(page)
    player.wait_for_cards()
    rival.send(game, "call")
    rival.claim(game, A_SET)
    player.wait_until_gone(A_SET)
    assert_accessible_in_both_themes(page)
    check_dialog("How to play")
    check_dialog("Resign")
    rival.send(game, "resign")
    expect(page.locator("#result")).to_be_visible()
    assert_accessible_in_both_themes(page)

    for path in (
        "",
        "lobby/",
        "users/?search=d",
        "rulesets/",
        "rulesets/ultra/",
        "accounts/name/",
        "accounts/login/",
        "accounts/signup/",
    ):
        page.goto(f"/{path}")
        assert_accessible_in_both_themes(page)
    page.goto("/nowhere/")
    assert_accessible_in_both_themes(page, 404)
    page.goto(site.run("adduser", device).split()[1])
    for password in ("short", "three squiggles"):
        assert_accessible_in_both_themes(page)
        for field in page.locator("[type=password]").all():
            field.fill(password)
        player.button("Set password").click()
    for path in ("accounts/password/change/", "accounts/logout/", "designer/upload/", "designer/"):
        page.goto(f"/{path}")
        assert_accessible_in_both_themes(page)
    player.button("Save").click()
    expect(page.locator("#preview .pack")).to_be_visible()
    assert_accessible_in_both_themes(page)
    for ruleset in ("puzzle", "chain"):
        game = rival.deal(ruleset=ruleset, deck=None, rules={"hints": True})
        rival.claim(game, first_set(rival.view(game)["table"]))
        rival.send(game, "hint")
        page.goto(f"/games/{game}/")
        assert_accessible_in_both_themes(page)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize(
    ("ruleset", "count", "smallest"),
    [("classic", 21, 56), ("tabletop", 21, 56), ("quads-256", 27, 44), ("five-properties", 27, 44)],
)
def test_a_large_table_fits_without_scrolling(person, site, device, ruleset, count, smallest):
    player = person(DEVICES[device])
    player.sit_with(
        site.guest(),
        ruleset,
        ["00000", "00001", "00002"] if "five" in ruleset else A_SET,
        rules={"table": count},
    )
    window = player.page.viewport_size
    boxes = "cards => cards.map(card => card.getBoundingClientRect().toJSON())"
    cards = player.page.locator("[data-card]").evaluate_all(boxes)
    assert len(cards) == count
    for box in [*cards, box_of(player.status)]:
        assert 0 <= box["x"] <= window["width"] - box["width"]
        assert 0 <= box["y"] <= window["height"] - box["height"]
    assert min(min(box["width"], box["height"]) for box in cards) >= smallest
    page = player.page.locator("html").evaluate("page => [page.scrollWidth, page.scrollHeight]")
    assert page == [window["width"], window["height"]]


def test_cards_keep_their_places_as_a_table_of_21_shrinks(person, site):
    player, rival = person(), site.guest()
    game = player.sit_with(rival, deck=TWENTY_WITHOUT_A_SET)
    places = {code: box_of(player.card(code)) for code in player.table()}
    assert len(places) == 21
    taken = first_set(player.table())
    rival.claim(game, taken)
    player.wait_until_gone(taken)
    for code in places.keys() - taken:
        assert box_of(player.card(code)) == places[code]


def test_a_long_reason_is_not_cut_in_half_on_a_phone(person, site):
    player, cards = person(PHONE), ["0000", "0011", "1100"]
    player.sit_with(site.guest(), deck=cards)
    player.pick(cards)
    expect(player.status).to_contain_text("Number: 1, 1 and 2")
    assert box_of(player.status.locator("> span"))["height"] <= box_of(player.status)["height"]


@pytest.mark.parametrize(("theme", "word"), [("Light", "red"), ("Dark", "orange")])
def test_colour_words_and_letters_match_the_palette(person, site, theme, word):
    player = person()
    player.sit_with(site.guest(), deck=["0000", "0001", "1002"])
    letter = "card => getComputedStyle(card, '::before').content"
    assert player.card("0001").evaluate(letter) == "none"
    player.button("Settings").click()
    player.page.get_by_label(theme).check()
    player.page.get_by_label("Colour letters").check()
    player.button("Close").click()
    assert player.card("0001").evaluate(letter) == f'"{word[0].upper()}"'
    expect(player.card("0001")).to_have_accessible_name(f"two solid {word} ovals")
    player.pick(["0000", "0001", "1002"])
    expect(player.status).to_contain_text(f"Colour: two {word} and one green.")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_move_only_if_motion_is_welcome(person, site, motion, moves):
    player = person(reduced_motion=motion)
    player.sit_with(site.guest())
    player.page.evaluate("window.moved = false; onanimationstart = () => { moved = true }; null")
    player.take_a_set()
    assert player.page.evaluate("moved") is moves


def test_mute_silences_the_table(person, site):
    player = person()
    player.page.add_init_script(
        "window.tones = 0; OscillatorNode.prototype.start = () => tones++;"
        "OscillatorNode.prototype.stop = () => {}"
    )
    player.sit_with(site.guest())
    player.take_a_set()
    heard = player.page.evaluate("tones")
    player.button("Mute").click()
    player.take_a_set()
    assert player.page.evaluate("tones") == heard > 0


@pytest.mark.parametrize(
    ("ruleset", "rules"),
    [("classic", {"hints": True, "free_mistakes": True}), ("consetration-solo", {}), ("blind", {})],
    ids=["gentle", "memory", "blind"],
)
def test_the_game_page_loads_little_javascript_and_nothing_from_elsewhere(
    person, site, ruleset, rules
):
    host = site.guest()
    game = host.open(ruleset, rules=rules)
    host.send(game, "start")
    page, responses = person().page, []
    # Files that come from the cache are among them.
    page.on("response", partial(list.append, responses))
    for language, _ in settings.LANGUAGES:
        page.goto("about:blank")
        responses.clear()
        page.set_extra_http_headers({"Accept-Language": language})
        page.goto(f"/games/{game}/")
        expect(page.locator("#status")).not_to_be_empty()
        expect(page.locator("html")).to_have_attribute("lang", language)
        if rules:
            expect(page.locator("#table.gentle")).to_be_visible()
        scripts = [each.body() for each in responses if each.request.resource_type == "script"]
        assert 5_000 < sum(len(gzip.compress(script)) for script in scripts) < 45_000, language
        assert all(each.url.startswith(site.url) for each in responses)


def test_a_game_with_a_friend_loads_little_javascript_from_the_room_to_the_last_claim(person, site):
    host, player, responses = site.guest(), person(locale="he"), []
    page, game = player.page, host.open(deck=CLASSIC)
    page.on("response", partial(list.append, responses))
    page.goto(f"/games/{game}/")
    page.locator("#join input[name=name]").fill("Sam")
    page.keyboard.press("Enter")
    expect(page.locator("#leave")).to_be_visible()
    host.send(game, "start")
    player.wait_for_cards()
    # As on a slow connection.
    scripts = (
        page.locator("script[src$='/js/game.js']").get_attribute("src").removesuffix("game.js")
    )
    page.evaluate(f"import('{scripts}i18n.js').then((i18n) => i18n.loadStringsOf('lag.js'))")
    page.evaluate(f"import('{scripts}lag.js').then(() => null)")
    player.take_a_set()
    addresses = {each.url for each in responses if each.request.resource_type == "script"}
    assert {"room.js", "race.js", "lag.js"} <= {each.rpartition("/")[2] for each in addresses}
    assert sum(len(gzip.compress(site.http.get(each).content)) for each in addresses) < 45_000


def test_a_room_that_changes_to_a_memory_game_fetches_it_with_its_strings(person, site):
    host, page, addresses = site.guest(), person(locale="fr").page, []
    game = host.open()
    page.on("request", lambda request: addresses.append(request.url))
    page.goto(f"/games/{game}/")
    expect(page.locator("#room-players li")).to_have_count(1)
    assert not [each for each in addresses if "memory" in each and each.endswith(".js")]
    assert "Turn back" not in page.evaluate("catalogues.flatMap((c) => Object.keys(c.messages))")
    assert host.request("PATCH", f"games/{game}/", {"ruleset": "consetration"}).status_code == 200
    with translation.override("fr"):
        expect(page.locator("#end-turn")).to_have_text(translation.gettext("Turn back"))
    assert "Turn back" in page.evaluate("catalogues.at(-1).messages")


@pytest.mark.parametrize("reader", ["guest", "staff with a long name", "pupil"])
def test_the_header_is_one_line_at_every_width(person, site, reader):
    visitor = person(viewport={"width": 1200, "height": 600})
    page = visitor.page
    if reader == "pupil":
        _, [card] = class_with_cards(*site.players("teacher"), "Ada Quill")
        page.goto(f"/card/#{card['key']}")
        expect(visitor.button("Not you?")).to_be_visible()
        # A pupil's username is made up by chance, so the test shows one of the widest.
        page.add_init_script(SHOW_A_WIDE_USERNAME)
    elif reader != "guest":
        site.browser("W" * 30, "--admin").close()
        visitor.log_in("W" * 30)
    # An account's header is a guest's with less in it, so the longest words and Hebrew will do.
    for language in ("fr", "he") if "staff" in reader else dict(settings.LANGUAGES):
        page.set_extra_http_headers({"Accept-Language": language})
        page.goto("/accounts/password/reset/")
        expect(page.locator("html")).to_have_attribute("lang", language)
        for width in HEADER_WIDTHS:
            page.set_viewport_size({"width": width, "height": 600})
            assert page.get_by_role("banner").evaluate(HEADER_FAULTS) == [], (language, width)
            assert_words_are_whole(page)


def test_a_phone_reaches_every_section_in_two_taps(person):
    page = person(NARROW_PHONE).page
    page.goto("/lobby/")
    nav = page.get_by_role("navigation", name="Site")
    expect(nav.get_by_role("link")).to_have_text(["Play", "Daily", "Lobby", "Learn"])
    expect(nav).to_be_in_viewport(ratio=1)
    nav.get_by_text("More").tap()
    for name in ("Tournaments", "Clubs", "Rankings", "Variants"):
        expect(nav.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    nav.get_by_role("link", name="Clubs").tap()
    expect(page).to_have_url("/clubs/")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    footer = box_of(page.get_by_role("contentinfo"))
    assert footer["y"] + footer["height"] <= box_of(nav)["y"] + 1


def test_the_main_pages_fit_a_phone_and_break_no_word(person, site):
    winner, loser = site.players("Maximiliane", "Bartholomew")
    for ruleset in ("classic", "consetration"):
        game = winner.deal(loser, ruleset=ruleset, deck=None)
        loser.send(game, "resign")
    page = person(NARROW_PHONE).page
    profile = "users/Maximiliane/"
    for path in ("", "lobby/", "rankings/", "rulesets/", "learn/", "accounts/signup/", profile):
        assert page.goto(f"/{path}").ok
        for width in (320, 390):
            page.set_viewport_size({"width": width, "height": 640})
            assert_fits(page)
            assert_words_are_whole(page)
    expect(page.get_by_role("link", name="Consetration").first).to_be_visible()
    page.set_viewport_size(NARROW_PHONE["viewport"])
    results = page.get_by_role("group", name="Results")
    assert results.evaluate("table => table.scrollWidth - table.clientWidth") == 0


def test_menus_close_on_escape_and_when_the_reader_goes_elsewhere(person):
    page = person(PHONE).page
    page.goto("/accounts/login/")
    opened = page.locator(".menu[open]")
    summaries = page.locator(".menu summary:visible")
    expect(summaries).to_have_count(3)
    for summary in summaries.all():
        summary.tap()
        page.keyboard.press("Tab")
        expect(opened).to_have_count(1)
        page.keyboard.press("Escape")
        expect(opened).to_have_count(0)
        expect(summary).to_be_focused()
        for leave in ("pointerdown", "focusin"):
            summary.tap()
            expect(opened).to_have_count(1)
            page.get_by_label("Name or e-mail").dispatch_event(leave)
            expect(opened).to_have_count(0)


def test_a_small_button_is_large_enough_for_a_finger(person):
    player = person(PHONE)
    player.host()
    assert box_of(player.button("Change rules"))["height"] >= 44


def test_the_bottom_bar_leaves_a_replays_buttons_free_below_the_offer_of_a_rematch(person, site):
    player, rival = person(NARROW_PHONE), site.guest()
    game = player.sit_with(rival)
    rival.send(game, "resign")
    player.page.goto(f"/games/{game}/replay/")
    expect(player.page.locator("#play-again")).to_be_visible()
    button = box_of(player.button("Next move"))
    bar = box_of(player.page.get_by_role("navigation", name="Site"))
    assert button["y"] + button["height"] <= bar["y"]
