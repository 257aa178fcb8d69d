import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import PHONE, PHONE_ON_ITS_SIDE, assert_accessible, box_of
from tests.support.cards import CLASSIC, all_sets
from tests.support.table import rules_of

RULES = rules_of("consetration")


def slot(person, number):
    return person.page.locator("#board button").nth(number)


def flip(person, *numbers):
    """Turns cards up, and returns them, but for one that completes a set and leaves at once."""
    seen = {}
    for number in numbers:
        slot(person, number).click()
        # After the last set of a game, there are no slots at all.
        unsettled = person.page.locator(".face-down, [aria-busy=true]")
        expect(slot(person, number).and_(unsettled)).to_have_count(0)
        seen[number] = slot(person, number).evaluate_all("([card]) => card?.dataset.card ?? null")
    return seen


def play_by_memory(person_at_turn):
    """Looks at every card, then takes sets until none is left. Returns how many cards remain."""
    known, unseen = {}, list(range(27))
    while True:
        person = person_at_turn()
        where = {card: number for number, card in known.items()}
        if sets := all_sets(RULES, list(where)):
            flip(person, *(where[card] for card in sets[0]))
            known = {number: card for number, card in known.items() if card not in sets[0]}
        elif unseen:
            seen, unseen = flip(person, *unseen[:3]), unseen[3:]
            if all(seen.values()):
                known |= seen
                expect(person.status).to_contain_text("A miss.")
                person.button("Turn back").click()
                expect(person.page.locator("[data-card]")).to_have_count(0)
        else:
            return len(known)


def start_slowly(host):
    host.button("Change rules").click()
    host.page.get_by_label("Seconds that a miss stays up").fill("60")
    host.page.get_by_label("Tally of fines").select_option("failure")
    host.button("Save").click()
    host.button("Start the game").click()
    expect(host.page.locator("#turn")).to_contain_text("turn")


def my_turn(player, rival, ruleset, **fields):
    game = rival.open(ruleset, **fields)
    player.join(f"/games/{game}/", "Sam")
    rival.send(game, "start")
    rival.send(game, "end_turn")
    expect(player.page.locator("#turn")).to_have_text("Your turn")
    return player


def test_a_whole_game_on_two_devices(person, site):
    host, friend = person(), person(PHONE)
    host.page.goto("/rulesets/consetration/")
    expect(host.page.get_by_role("region", name="Pure and impure")).to_contain_text("our reading")
    host.button("Play with friends").click()
    expect(host.button("Start the game")).to_be_disabled()
    friend.join(host.page.url, "Sam")
    start_slowly(host)
    game = host.page.url.split("/")[-2]

    friend.button("No more sets").tap()
    expect(friend.page.get_by_role("dialog")).to_contain_text(
        "If you are wrong, your pile loses 27 cards"
    )
    friend.button("Announce it").tap()
    expect(friend.page.get_by_role("row", name="27 sets left")).to_contain_text("81")
    expect(friend.page.get_by_role("row", name="The penalty")).to_contain_text("108")
    friend.button("Play on").tap()
    expect(friend.button("No more sets")).to_be_disabled()
    expect(host.status).to_contain_text("Sam announced wrongly")
    assert friend.page.evaluate("document.documentElement.scrollWidth") == 360

    def whoever_is_on():
        who = (host, friend)[site.nobody().view(game)["turn"] or 0]
        if site.nobody().view(game)["status"] == "playing":
            expect(who.page.locator("#turn")).to_have_text("Your turn")
        return who

    if play_by_memory(whoever_is_on):
        host.button("No more sets").click()
        host.button("Announce it").click()
    for each in (host, friend):
        expect(each.page.locator("#standings")).to_contain_text("27 fingers, 27 wafers")
        expect(each.page.locator("#board .face-down")).to_have_count(0)
    assert sum(site.nobody().scores(game)) == 27


def test_a_whole_game_by_pass_and_play(person, site):
    tablet = person(PHONE)
    tablet.page.goto("/")
    tablet.page.get_by_role("link", name="Consetration: pass and play").tap()
    tablet.page.get_by_label("Who is playing?").fill("Mum\nKit\n\nGrandpa")
    tablet.button("Sit down").tap()
    start_slowly(tablet)
    expect(tablet.page.locator("#turn")).to_have_text("Mum’s turn")
    # Neither a stray tap on the button nor a hasty announcement is put down to anybody.
    expect(tablet.button("Turn back")).to_be_disabled()
    tablet.button("No more sets").tap()
    tablet.button("Announce it").tap()
    tablet.button("Not yet").tap()
    assert site.nobody().view(tablet.page.url.split("/")[-2])["announcements"] == []
    if play_by_memory(lambda: tablet):
        tablet.button("No more sets").tap()
        tablet.page.get_by_label("Who says so?").select_option("Grandpa")
        tablet.button("Announce it").tap()
        expect(tablet.page.locator("#result")).to_contain_text("Grandpa rightly announced")
    expect(tablet.page.locator("#standings tbody tr")).to_have_count(3)
    record = site.nobody().record(tablet.page.url.split("/")[-2])
    assert (sum(player["score"] for player in record["players"]), record["rated"]) == (27, False)
    tablet.button("Play again").tap()
    expect(tablet.page.locator("#turn")).to_have_text("Kit’s turn")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_cards_are_said_in_words_and_forgotten_when_they_turn_back(person, site, theme):
    player, rival = person(color_scheme=theme), site.guest()
    game = rival.open("consetration", deck=["1000", "1110", "1220"], rules={"show_seconds": 60})
    player.join(f"/games/{game}/", "Sam")
    rival.send(game, "start")
    rival.send(game, "flip", slot=0)
    expect(player.status).to_contain_text("One solid green oval.")
    rival.send(game, "flip", slot=1)
    rival.send(game, "flip", slot=2)
    expect(player.status).to_contain_text("A set, but not a pure one")
    assert_accessible(player.page)
    rival.send(game, "end_turn")
    expect(player.status).to_contain_text("Your turn")
    assert player.table() == [None] * 27
    assert not re.search("green|1000|1110|ink-", player.page.locator("#table").inner_html())
    player.page.keyboard.press("KeyA")
    expect(player.card("1110")).to_be_visible()
    for opener in ("No more sets", "Pack: one symbol each · pure sets"):
        player.button(opener).click()
        assert_accessible(player.page)
        player.page.keyboard.press("Escape")
    for path in ("", "pass-and-play/"):
        player.page.goto(f"/rulesets/consetration/{path}")
        assert_accessible(player.page)


def test_the_host_combines_solo_wild_and_hero(person, site):
    host = person()
    host.page.goto("/rulesets/consetration-hero/")
    host.button("Set house rules first").click()
    host.button("Change rules").click()
    host.page.get_by_label("Number of cards").fill("30")
    host.page.get_by_label("Sets that count").select_option("any")
    host.page.get_by_label("Most players").fill("1")
    host.button("Save").click()
    host.button("Start the game").click()
    expect(host.page.locator("#turn")).to_have_text("Turn 1")
    view = site.nobody().view(host.page.url.split("/")[-2])
    assert (view["table"], view["rules"]["purity"]) == (["?"] * 30, "any")


def test_alone_the_turns_are_counted_and_the_next_card_turns_a_miss_back(person, site):
    player = person()
    player.page.goto("/rulesets/consetration-solo/")
    player.button("Play alone").click()
    expect(player.page.locator("#turn")).to_have_text("Turn 1")
    numbers = iter(range(27))
    while not all(flip(player, next(numbers), next(numbers), next(numbers)).values()):
        pass
    expect(player.page.locator("#turn")).to_have_text("A miss")
    player.page.locator("[data-card]").first.click()
    expect(player.page.locator("#turn")).to_have_text("Turn 2")
    expect(player.page.locator("[data-card]")).to_have_count(1)


def test_a_face_down_race_by_touch_and_keys_and_across_a_reload(person, site):
    player, rival = person(PHONE), site.guest()
    # In code order, slots 0 to 2 are a set, and so are 3 to 5.
    game = rival.open("blind", deck=CLASSIC)
    player.join(f"/games/{game}/", "Sam")
    rival.send(game, "start")
    up = player.page.locator("#board [data-card]")
    expect(player.status).to_contain_text("Turn up 3 cards.")

    slot(player, 0).tap()
    player.page.keyboard.press("KeyW")
    expect(player.page.locator("#announcer")).to_contain_text("Card 4: one shaded red oval.")
    player.page.reload()
    expect(up).to_have_count(2)
    assert player.table()[:4] == ["0000", None, None, "0010"]
    assert_accessible(player.page)
    slot(player, 7).tap()
    expect(player.status).to_contain_text("A miss.")
    slot(player, 0).tap()
    expect(up).to_have_count(1)

    for number in range(3):
        rival.send(game, "flip", slot=number)
    expect(player.status).to_contain_text("took a set")
    expect(up).to_have_count(0)
    slot(player, 8).tap()
    expect(up).to_have_count(1)
    player.page.keyboard.press("Escape")
    expect(up).to_have_count(0)
    other_tab = player.page.context.new_page()
    other_tab.goto(player.page.url)
    slot(player, 8).tap()
    expect(other_tab.locator("#board [data-card]")).to_have_count(1)
    other_tab.close()
    slot(player, 8).tap()
    expect(up).to_have_count(0)
    for key in "WSX":
        player.page.keyboard.press(f"Key{key}")
    expect(player.status).to_contain_text("Set!")
    expect(up).to_have_count(0)
    assert rival.scores(game) == [1, 1]


@pytest.mark.parametrize("device", [PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "sideways"])
def test_27_cards_fit_a_phone(person, site, device):
    player = my_turn(person(device), site.guest(), "consetration")
    expect(slot(player, 26)).to_be_in_viewport(ratio=1)
    assert flip(player, 26)[26]
    assert min(box_of(slot(player, 26))[side] for side in ("width", "height")) >= 44


def test_81_cards_fit_every_phone_without_scrolling_and_a_miss_can_be_read(person, site):
    rules = {"pack_size": 81, "show_seconds": 120}
    player = my_turn(person(PHONE), site.guest(), "consetration-hero", deck=CLASSIC, rules=rules)
    miss = flip(player, 0, 1, 80).values()
    boxes = "all => all.map(each => each.getBoundingClientRect().toJSON())"
    for size in [(390, 844), (360, 640), (320, 568)]:
        for width, height in (size, size[::-1]):
            player.page.set_viewport_size({"width": width, "height": height})
            expect(player.page.locator("#board.scrolls")).to_have_count(0)
            expect(slot(player, 80)).to_be_in_viewport(ratio=1)
            backs = player.page.locator("#board button").evaluate_all(boxes)
            assert len(backs) == 81
            for box in backs:
                assert 0 <= box["left"] <= box["right"] - 24 <= width - 24, (width, height)
                assert 0 <= box["top"] <= box["bottom"] - 24 <= height - 24, (width, height)
            assert player.page.evaluate("document.documentElement.scrollHeight") == height
            for card in miss:
                faces = player.page.locator(f':is([data-card="{card}"], [code="{card}"]) svg')
                sides = [max(box["width"], box["height"]) for box in faces.evaluate_all(boxes)]
                assert max(sides) >= 52, (width, height)
                expect(faces.nth(sides.index(max(sides)))).to_be_in_viewport(ratio=1)
