from playwright.sync_api import expect

from tests.support.browsing import LAN_NAME, PHONE, assert_accessible
from tests.support.cards import A_SET

MARKUP = '<img src=x onerror="ouch()">'


def test_the_lobby_follows_a_room_from_listing_to_play(person):
    host, visitor = person(), person(PHONE)
    visitor.page.goto("/lobby/")
    row = f'a[href="/games/{host.host().split("/")[-2]}/"]'
    expect(host.page.get_by_text("This link works on this computer only")).to_be_visible()
    host.page.get_by_label("List in the lobby").check()
    expect(visitor.page.locator(row)).to_contain_text("Join")
    host.button("Start the game").click()
    visitor.page.locator(row, has_text="Watch").tap()
    visitor.wait_for_cards()
    expect(visitor.status).to_contain_text("You are watching")
    assert visitor.table() == host.table()


def test_the_host_changes_the_rules_and_everybody_sees_them(person):
    host, friend = person(), person(PHONE)
    friend.join(host.host(), "Sam")
    expect(friend.button("Change rules")).to_be_hidden()
    host.button("Change rules").click()
    host.page.get_by_label("Ruleset").select_option("Solitaire")
    host.button("Save").click()
    expect(host.page.get_by_role("dialog")).to_contain_text("for 1 player, and 2 are seated")
    host.page.get_by_label("Ruleset").select_option("Sprint")
    host.page.get_by_label("Time limit").fill("120")
    host.button("Save").click()
    rules = friend.page.get_by_role("region", name="Rules")
    for words in ("house rules", "first to 10 points", "after 2 minutes"):
        expect(rules).to_contain_text(words)
    expect(friend.page.get_by_role("heading", level=1)).to_have_text("Sprint")


def test_the_host_removes_one_player_and_leaves_the_room_to_another(person):
    host, pest, friend = person(), person(), person()
    link = host.host()
    pest.join(link, "Pest")
    friend.join(link, "Sam")
    host.button("Remove Pest").click()
    expect(pest.page.get_by_text("no longer in this game")).to_be_visible()
    host.button("Leave").click()
    expect(host.button("Play alone")).to_be_visible()
    expect(friend.button("Start the game")).to_be_visible()


def test_the_room_shows_who_has_gone_and_who_is_back(person):
    host, friend = person(), person(PHONE)
    link = host.host()
    friend.join(link, "Sam")
    row = host.page.locator("#room-players li", has_text="Sam")
    friend.page.goto("/")
    expect(row).to_contain_text("away")
    friend.page.get_by_role("link", name="Return").tap()
    expect(row).not_to_contain_text("away")


def test_a_name_is_text_everywhere(person, site):
    player, fan, rival = person(), person(), site.guest()
    game = rival.open(deck=A_SET, rules={"target": 2})
    player.join(f"/games/{game}/", MARKUP)
    for path in ("/lobby/", f"/games/{game}/"):
        fan.page.goto(path)
        expect(fan.page.get_by_text(MARKUP).first).to_be_visible()
    rival.send(game, "start")
    player.wait_for_cards()
    player.take_a_set()
    for place in ("#status", "#scores", "#found"):
        expect(fan.page.locator(place)).to_contain_text(MARKUP)
    player.take_a_set()
    expect(fan.page.locator("#result-title")).to_have_text(f"{MARKUP} wins")
    expect(fan.page.locator("img[src=x]")).to_have_count(0)


def test_signing_up_in_a_room_keeps_the_seat_then_logging_in_elsewhere_finds_it(person):
    laptop, phone = person(), person(PHONE)
    link = laptop.host()
    laptop.page.get_by_role("link", name="Sign up").click()
    laptop.page.get_by_label("Name", exact=True).fill("ada")
    for field in laptop.page.get_by_label("Password").all():
        field.fill("three squiggles")
    laptop.button("Sign up").click()
    expect(laptop.page.locator("#room-players")).to_contain_text("ada")

    phone.page.goto(link)
    phone.page.locator(".site-tools summary").first.tap()
    phone.page.get_by_role("link", name="Log in", exact=True).tap()
    phone.page.get_by_label("Name or e-mail").fill("Ada")
    phone.page.get_by_label("Password").fill("three squiggles")
    phone.button("Log in").tap()
    expect(phone.button("Start the game")).to_be_visible()


def test_everything_works_over_plain_http_on_a_lan(person, site):
    host, address = person(PHONE), f"http://{LAN_NAME}:{site.port}"
    host.page.goto(address)
    assert host.page.evaluate("isSecureContext") is False
    host.button("Play with friends").tap()
    host.button("Copy").tap()
    expect(host.button("Copied")).to_be_visible()
    expect(host.page.get_by_label("Link to this game", exact=True)).to_have_value(host.page.url)
    host.button("Start the game").tap()
    host.wait_for_cards()
    host.take_a_set()
    expect(host.status).to_contain_text("Set!")


def test_a_rest_runs_down_and_stands_still_in_a_pause(person):
    host, friend = person(), person(PHONE)
    friend.join(host.host(), "Sam")
    host.page.get_by_text("Handicaps").click()
    host.page.get_by_role("combobox", name="Sam").select_option("30")
    expect(friend.page.locator("#room-players")).to_contain_text("rests 30 s")
    host.button("Start the game").click()
    friend.wait_for_cards()
    friend.take_a_set()
    expect(host.page.locator("#scores").get_by_role("timer", name="resting for")).to_be_visible()
    cards = host.table()
    friend.pick(cards[:1])
    expect(friend.status).to_have_text("You are resting.")

    friend.button("Pause").tap()
    expect(host.page.get_by_role("heading", name="Sam paused the game.")).to_be_focused()
    expect(host.page.locator("[data-card]")).to_have_count(0)
    clocks = friend.page.locator("#clock, #rest")
    expect(friend.button("Resume")).to_be_visible()
    standing = clocks.all_inner_texts()
    friend.page.wait_for_timeout(1100)
    assert clocks.all_inner_texts() == standing
    assert_accessible(friend.page)
    host.page.keyboard.press("p")
    friend.wait_for_cards()
    assert friend.table() == cards
