import re

from playwright.sync_api import expect

from tests.support.browsing import PHONE, box_of
from tests.support.cards import A_SET, ANOTHER_SET, CLASSIC, first_non_set, first_set

SLOT_KEYS = [f"Key{letter}" for letter in "QAZWSXEDCRFVTGBYHNUJM"]


def game_of(person):
    return person.page.url.split("/")[-2]


def test_two_friends_play_a_whole_game_and_go_on_to_another(person, site):
    host, friend, fan = person(), person(PHONE, reduced_motion="no-preference"), person()
    link = host.host()
    expect(host.button("Use the standard rules")).to_be_hidden()
    friend.join(link, "Grandma")
    fan.page.goto(link)
    expect(host.page.get_by_role("list", name="Who is here")).to_contain_text("Grandma")
    host.button("Start the game").click()
    expect(friend.page.locator("#countdown")).to_be_visible()
    for each in (host, friend):
        each.wait_for_cards()

    friend.pick(first_non_set(friend.table()))
    expect(friend.status).to_contain_text(re.compile(r"Not a set \(−1\)\. (\w+: two|Number: \d)"))
    sets = 0
    while not host.sees_the_result():
        taker, other = (friend, host) if sets % 3 == 2 else (host, friend)
        taker.pick(cards := first_set(taker.table()))
        expect(taker.card(cards[0])).to_have_count(0)
        other.wait_until_gone(cards)
        sets += 1
        if sets == 5:
            friend.page.reload()
            friend.wait_for_cards()
            assert friend.table() == host.table()

    game = game_of(host)
    assert site.nobody().scores(game) == [sets - sets // 3, sets // 3 - 1]
    expect(host.page.get_by_role("heading", name="You win!")).to_be_visible()
    expect(friend.page.get_by_role("row", name="Grandma")).to_contain_text(f"{sets // 3 - 1}")

    friend.button("Play again").click()
    expect(host.page.locator("#sitting")).to_contain_text("Grandma 0 wants to play again")
    expect(fan.page.locator("#following")).to_contain_text("Grandma wants to play again")
    for each in (friend, fan):
        expect(each.page.locator("#room-players li")).to_have_count(1)
    expect(friend.page.locator("#room-sitting li")).to_have_text(
        [re.compile(" 1$"), re.compile("^Grandma 0")]
    )
    assert game_of(host) == game
    host.page.keyboard.press("Enter")
    expect(fan.button("Sit down and play")).to_be_visible()
    for each in (host, friend, fan):
        expect(each.page.locator("#scores li")).to_have_count(2)
        each.wait_for_cards()
    assert game_of(host) == game_of(friend) == game_of(fan) != game


def test_a_game_by_keyboard_alone(person):
    player = person()
    page = player.page
    page.goto("/")
    while page.evaluate("document.activeElement.ariaLabel") != "Sprint alone":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    player.wait_for_cards()

    while not page.evaluate("document.activeElement.dataset.card"):
        page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    assert player.picked() == [player.table()[3]]
    page.keyboard.press("Escape")
    assert player.picked() == []

    while not player.sees_the_result():
        table = player.table()
        cards = first_set(table)
        for code in cards:
            page.keyboard.press(SLOT_KEYS[table.index(code)])
        player.wait_until_gone(cards)
    expect(page.get_by_role("heading", name=re.compile("^10 sets in"))).to_be_focused()
    while page.evaluate("document.activeElement.id") != "play-again":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#countdown")).to_be_visible()


def test_keys_go_by_position_and_leave_shortcuts_alone(person, site):
    player = person()
    player.sit_with(site.guest())
    for combination in ("Control+KeyQ", "Alt+KeyQ", "Meta+KeyQ"):
        player.page.keyboard.press(combination)
    assert player.picked() == []
    # On AZERTY, the top left key types an A.
    player.page.dispatch_event("body", "keydown", {"code": "KeyQ", "key": "a", "bubbles": True})
    assert player.picked() == [CLASSIC[0]]
    expect(player.card(CLASSIC[0])).to_have_attribute("aria-keyshortcuts", "A")

    player.button("Settings").click()
    expect(player.page.get_by_label("Keyboard play")).to_be_checked()
    player.page.get_by_label("Keyboard play").uncheck()
    player.button("Close").click()
    player.page.reload()
    player.wait_for_cards()
    player.page.keyboard.press("KeyW")
    assert player.picked() == []


def test_somebody_elses_set_deselects_only_the_cards_that_left(person, site):
    player, rival = person(PHONE), site.guest()
    game = player.sit_with(rival)
    player.pick(["0000", "0022"])
    place = box_of(player.card("0020"))
    rival.claim(game, A_SET)
    player.wait_until_gone(A_SET)
    assert player.picked() == ["0022"]
    assert box_of(player.card("0020")) == place
    expect(player.status).to_contain_text(f"{rival.name} took a set")
    log = player.page.get_by_role("main").get_by_role("log")
    expect(log).to_contain_text(f"{rival.name}: 1 point")
    expect(log).to_contain_text("New cards: one shaded red diamond, two shaded red diamonds")


def test_a_claim_is_pending_until_answered_and_a_lost_race_names_the_winner(person, site):
    player, rival, held = person(), site.guest(), []

    def hold_claims(socket):
        server = socket.connect_to_server()
        socket.on_message(
            lambda text: held.append((server, text)) if "claim" in text else server.send(text)
        )

    player.page.route_web_socket(re.compile("/ws/"), hold_claims)
    game = player.sit_with(rival)
    player.pick(["0000", "0010", "0020"])
    expect(player.page.locator("[data-card][aria-busy=true]")).to_have_count(3)
    rival.claim(game, ANOTHER_SET)
    player.wait_until_gone(ANOTHER_SET)
    [(server, claim)] = held
    server.send(claim)
    # Which of the two depends on how long these steps took.
    expect(player.status).to_contain_text(
        re.compile(rf"Too late\. {rival.name} was (first|quicker by [\d,]+ ms)\.")
    )
    assert (player.picked(), rival.scores(game)) == ([], [1, 0])


def test_calling_and_asking_for_cards_at_the_tabletop(person, site):
    player, rival = person(PHONE), site.guest()
    game = player.sit_with(rival, "tabletop")
    player.pick(A_SET[:1])
    expect(player.status).to_contain_text("Call first")
    player.button("Set!").tap()
    player.pick(A_SET)
    player.wait_until_gone(A_SET)
    player.button("More cards").tap()
    expect(player.button("More cards (1/2)")).to_be_disabled()
    rival.send(game, "more_cards")
    expect(player.page.locator("[data-card]")).to_have_count(15)
    player.button("Set!").tap()
    expect(player.status).to_contain_text("Out of time (−1)")
    assert rival.scores(game) == [0, 0]


def test_space_calls_even_after_a_button_was_clicked(person, site):
    player, rival = person(), site.guest()
    game = player.sit_with(rival, "tabletop")
    player.button("More cards").click()
    player.page.keyboard.press("Space")
    expect(player.status).to_contain_text("Your call")
    assert rival.view(game)["caller"] == 1


def test_resigning_asks_first(person, site):
    player, rival = person(), site.guest()
    game = player.sit_with(rival)
    player.button("Resign").click()
    player.button("Keep playing").click()
    assert rival.view(game)["status"] == "playing"
    player.button("Resign").click()
    player.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(player.page.get_by_role("heading", name=f"{rival.name} wins")).to_be_visible()
