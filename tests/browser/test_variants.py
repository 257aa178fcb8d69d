import re
from itertools import combinations

from playwright.sync_api import expect

from tests.support.browsing import PHONE, assert_accessible_in_both_themes, box_of
from tests.support.cards import A_SET, all_sets, face_up, first_non_set, matches, sets_in
from tests.support.table import rules_of


def start_alone(player, name):
    player.page.goto("/rulesets/")
    player.page.get_by_role("link", name=name, exact=True).click()
    player.button("Play alone").click()
    player.wait_for_cards()


def test_a_whole_game_of_quads_on_a_phone(person):
    player, rules = person(PHONE), rules_of("quads")
    start_alone(player, "Quads")
    player.pick(next(g for g in combinations(player.table(), 4) if not matches(rules, g)))
    expect(player.status).to_contain_text("broken pair")
    while not player.sees_the_result():
        cards = all_sets(rules, face_up(player.table()))[0]
        player.pick(cards)
        player.wait_until_gone(cards)
    expect(player.page.locator("#result-title")).to_have_text(re.compile(r"^1[456] sets in"))


def test_a_puzzle_shows_what_is_found_and_blanks_for_the_rest(person):
    player = person(PHONE)
    start_alone(player, "Puzzle")
    blanks = player.page.get_by_role("img", name="Not found yet")
    player.pick(first_non_set(player.table()))
    expect(player.status).to_contain_text("Not a set (+5 s)")
    for found, cards in enumerate(sets_in(player.table())):
        expect(blanks).to_have_count(6 - found)
        expect(blanks.last).to_be_in_viewport()
        player.pick(cards)
        if found == 0:
            expect(blanks).to_have_count(5)
            player.pick(cards)
            expect(player.status).to_contain_text("already found")
    expect(player.page.locator("#result")).to_contain_text("includes 5 s for wrong claims")


def test_a_chain_is_played_from_the_last_set_with_hints_and_a_latecomer(person, site):
    player, rival = person(), site.guest()
    game = rival.deal(ruleset="chain", rules={"hints": True, "late_join": True})
    rival.claim(game, A_SET)
    player.page.goto(f"/games/{game}/")
    player.button("Sit down and play").click()
    player.button("Hint").click()
    expect(player.page.locator(".hinted")).to_have_count(1)
    player.pick(["0110", "0111", "0112"])
    expect(player.status).to_contain_text("breaks the chain")
    player.page.keyboard.press("Digit1")
    player.pick(["0010", "0020"])
    expect(player.page.locator('#last-set [data-card="0020"]')).to_have_attribute(
        "aria-pressed", "false"
    )
    assert rival.scores(game) == [1, 0]


def test_every_card_of_the_largest_table_has_a_key_and_can_be_reached(person, site):
    laptop, phone, rival = person(), person(PHONE), site.guest()
    game = rival.open("five-properties", rules={"table": 81})
    laptop.join(f"/games/{game}/", "Sam")
    phone.join(f"/games/{game}/", "Kim")
    rival.send(game, "start")
    laptop.wait_for_cards()
    keys = laptop.page.locator("[data-card]").evaluate_all(
        "all => all.map(c => c.ariaKeyShortcuts)"
    )
    assert len(set(keys) - {None}) == 81
    table = laptop.table()
    laptop.page.keyboard.press("Shift+KeyM")
    assert laptop.picked() == [table[keys.index("Shift+M")]]
    phone.pick(table[-1:])
    assert phone.picked() == table[-1:]
    assert min(box_of(phone.card(table[-1]))[side] for side in ("width", "height")) >= 44


def test_the_host_picks_a_third_of_the_pack(person):
    host = person()
    host.host()
    host.button("Change rules").click()
    third = host.page.get_by_label("Third of the pack")
    expect(host.page.get_by_label("Ruleset")).to_be_visible()
    expect(third).to_be_hidden()
    host.page.get_by_label("Ruleset").select_option("Beginner")
    expect(third.locator("option")).to_have_count(12)
    third.select_option("Shape: diamond only")
    host.button("Save").click()
    host.button("Start the game").click()
    host.wait_for_cards()
    assert {card[1] for card in host.table()} == {"1"}


def test_designing_saving_and_playing_a_new_pack(person, site):
    player = person()
    page = player.page
    page.goto(site.run("adduser", "designer").split()[1])
    for field in page.locator("[type=password]").all():
        field.fill("three squiggles")
    player.button("Set password").click()
    page.get_by_role("link", name="Variants").click()
    page.get_by_role("link", name="Design your own").click()
    preview = page.get_by_role("region", name="Preview")
    expect(preview).to_contain_text("1,080")

    for value in ("red", "green", "purple"):
        page.get_by_role("checkbox", name=value, exact=True).uncheck()
    expect(preview).to_contain_text("Colour: Tick at least one")
    page.get_by_role("checkbox", name="brown").check()
    for value in ("solid", "shaded"):
        page.get_by_role("checkbox", name=value, exact=True).uncheck()
    expect(preview).to_contain_text("larger than the pack of 9")
    expect(preview.locator(".pack tercet-card")).to_have_count(9)
    player.button("Use 5").click()
    page.get_by_label("Name", exact=True).fill("Chocolate")
    player.button("Save").click()

    expect(page.get_by_role("heading", level=1)).to_contain_text("Chocolate")
    player.button("Play alone").click()
    player.wait_for_cards()
    assert [(card[0], card[2]) for card in player.table()] == [("3", "2")] * 5
    while not player.sees_the_result():
        player.take_a_set()


def test_a_host_makes_a_team_game_that_shuffles(person):
    host, guest = person(reduced_motion="no-preference"), person(PHONE)
    guest.join(host.host(), "Sam")
    host.button("Change rules").click()
    host.page.get_by_label("Play as one team").check()
    host.page.get_by_label("The cards change places after each set").check()
    host.page.get_by_label("Score that wins").fill("2")
    host.button("Save").click()
    expect(guest.page.locator("#room")).to_contain_text("You play as one team")
    host.button("Start the game").click()
    for player in (host, guest):
        player.wait_for_cards()
    before = guest.table()
    taken = host.take_a_set()
    expect(guest.status).to_contain_text("The cards changed places.")
    expect(guest.page.locator("#team")).to_have_text("Team 1")
    guest.wait_until_gone(taken)
    assert all(old != new for old, new in zip(before, guest.table(), strict=False))
    guest.take_a_set()
    expect(host.page.locator("#result-title")).to_have_text("Well played, team!")
    expect(host.page.locator("#standings")).to_be_hidden()


def test_a_marathon_says_which_table_is_on(person):
    player = person(PHONE)
    start_alone(player, "Puzzle marathon")
    for cards in sets_in(player.table()):
        expect(player.page.locator("#board .pending")).to_have_count(0)
        player.pick(cards)
    expect(player.page.locator("#table-number")).to_have_text("Table 2 of 5")
    expect(player.page.get_by_role("img", name="Not found yet")).to_have_count(6)


def test_a_child_plays_beginner_with_wrong_picks_and_hints_and_plays_again(person):
    child, rules = person(PHONE), rules_of("beginner")
    page = child.page
    page.goto("/rulesets/")
    assert_accessible_in_both_themes(page)
    child.button("Beginner alone").tap()
    child.wait_for_cards()
    child.pick(next(g for g in combinations(child.table(), 3) if not matches(rules, g)))
    expect(child.status).to_contain_text("Not quite.")
    expect(page.locator("#scores strong")).to_have_text("0")
    for words in ("Start here.", "It must be", "The last card:", "Pick the marked cards."):
        child.button("Hint").tap()
        expect(child.status).to_contain_text(words)
    marked = page.locator(".hinted [data-card]")
    child.pick([card.get_attribute("data-card") for card in marked.all()])
    expect(page.locator("#scores strong")).to_have_text("1")
    child.button("Stop playing").tap()
    page.get_by_role("dialog", name="Enough for now?").get_by_text("Stop playing").tap()
    expect(page.locator("#result-detail")).to_have_text("You found 1 set.")
    expect(child.button("Play the standard game")).to_be_visible()
    expect(page.get_by_role("columnheader")).to_have_text(["Player", "Sets", "Score"])
    child.button("Play again").tap()
    expect(child.button("Hint")).to_be_visible()

    page.goto("/")
    child.button("Play with friends").tap()
    child.button("Change rules").tap()
    page.get_by_label("Ruleset", exact=True).select_option("tiny")
    child.button("Save").tap()
    told = page.locator("#room [data-rules=sentences]")
    expect(told).to_contain_text("6 of the 9 cards")
    expect(told).to_contain_text("A wrong claim is free.")
    child.button("Use the standard rules").tap()
    expect(told).to_contain_text("costs 1 point")
