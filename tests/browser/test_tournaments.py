import json
import re

from playwright.sync_api import expect

from tests.support.browsing import (
    LAPTOP,
    PHONE,
    assert_accessible,
    assert_accessible_in_both_themes,
    box_of,
)
from tests.support.events import Desk


def test_an_organiser_runs_a_real_table_event_from_a_phone(person):
    organiser, wall = person(PHONE, color_scheme="dark"), person(LAPTOP)
    page = organiser.page
    page.goto("/accounts/signup/?next=/tournaments/new/")
    organiser.sign_up("teacher")
    page.get_by_label("Name", exact=True).fill("Class 7B")
    page.get_by_label("Where").select_option("table")
    page.get_by_label("Knockout final").select_option("2")
    page.get_by_role("spinbutton", name="With").fill("4")
    expect(page.locator("#outline")).to_have_text(
        "2 rounds and 1 more for the final: up to 45 minutes."
    )
    page.locator("main .more summary").first.click()
    page.get_by_label("Minutes for a game").fill("5")
    expect(page.locator("#outline")).to_contain_text("up to 30 minutes.")
    assert_accessible(page)
    organiser.button("Create it").click()
    # A list that is pasted into the field for one name leads to the roster's preview.
    page.get_by_label("Add an entry by name").evaluate("""(field) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "Eve P\\nFay Q");
      field.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }""")
    expect(page.locator(".roster-grid")).to_contain_text("Fay Q")
    roster = "Class 7B\nFirst name;Surname\nAda;K\nBob;L\nZoë;M\nDee;N\nada;k\n".encode("cp1252")
    page.get_by_label("Or choose a file").set_input_files(
        {"name": "7b.csv", "mimeType": "text/csv", "buffer": roster}
    )
    organiser.button("Preview").click()
    expect(page.locator("main")).to_contain_text("Row 7: ada k is a duplicate of row 3.")
    organiser.button("Add them").click()
    event = page.url.removesuffix("desk/")
    wall.page.goto(f"{event}projector/")

    def save(table, **scores):
        for name, score in scores.items():
            page.get_by_role("spinbutton", name=name).fill(str(score))
        organiser.button(f"Save table {table}").click()

    organiser.button("Start round 1").click()
    assert_accessible(page)
    expect(wall.page.locator("#left")).to_contain_text("Ada K – Zoë M")
    # What is typed at one table outlasts the saving of another.
    page.get_by_role("spinbutton", name="Bob").fill("9")
    save(1, Ada=3)
    expect(page.locator(".tables")).to_contain_text("Give Zoë M a score, or mark them absent.")
    save(1, Zoë=8)
    expect(page.locator(".tables .done")).to_have_count(1)
    save(2, Dee=2)
    expect(wall.page.locator("#right tbody tr").nth(1)).to_contain_text("Zoë M")
    page.get_by_label("Correct table 1").click()
    save(1, Ada=13)
    expect(wall.page.locator("#right tbody tr").first).to_contain_text("Ada K")
    organiser.button("Start round 2").click()
    page.get_by_role("spinbutton", name="Ada").focus()
    for key in ("7", "Tab", "5", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".tables .done .score-line")).to_have_text(["Ada K 7", "Bob L 5"])
    page.get_by_label("Zoë M is absent").check()
    page.get_by_label("Dee N is absent").check()
    save(2, Zoë=0)
    organiser.button("Start round 3").click()
    save(1, Ada=6, Bob=6)
    page.get_by_label("Ada K won the play-off").check()
    page.get_by_label("Bob L won the play-off").check()
    save(1)
    page.get_by_label("Correct table 1").click()
    expect(page.get_by_label("Bob L won the play-off")).to_be_checked()
    save(1)
    page.get_by_role("link", name="See the final standings").click()
    for screen in (page, wall.page):
        expect(screen.locator(".podium li")).to_have_text(["Bob L1", "Ada K2", "Zoë M3"])
        assert_accessible(screen)
    page.locator("#standings").get_by_role("link", name="Zoë M").click()
    for path in (
        page.url,
        "/tournaments/",
        *(
            event + each
            for each in (
                "crosstable/",
                "rounds/1/",
                "rounds/1/?by=name",
                "rounds/1/slips/",
                "desk/",
                "desk/log/",
                "desk/links/",
                "desk/settings/",
            )
        ),
    ):
        assert page.goto(path).ok
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path


def test_a_player_is_carried_through_two_online_rounds(person, site):
    organiser, rival = site.players("host", "rival")
    desk = Desk(organiser, venue="online", rounds=2, pause_seconds=8)
    desk.seat(rival)
    player = person()
    page = player.page
    page.goto("/tournaments/")
    page.get_by_role("link", name="Club night", exact=True).click()
    player.button("Enter").click()
    expect(page.locator("#next-up")).to_contain_text("You are in")
    assert_accessible(page)
    desk.post("rounds/")
    for after in ("Round 2 starts in", "You came 1st of 2"):
        page.wait_for_url(re.compile("/games/"))
        player.wait_for_cards()
        player.take_a_set()
        rival.send(page.url.split("/")[-2], "resign")
        expect(page.locator("#following")).to_contain_text("back to the tournament")
        expect(page.locator("#next-up")).to_contain_text(after)


def test_an_opponent_who_never_came_is_absent_and_has_not_resigned(person, site):
    organiser, rival = site.players("lonely-host", "stays-away")
    desk = Desk(organiser, venue="online", rounds=1, grace_seconds=5)
    desk.seat(rival)
    player = person()
    player.page.goto(f"/{desk.path}")
    player.button("Enter").click()
    expect(player.page.locator("#next-up")).to_contain_text("You are in")
    desk.post("rounds/")
    result = player.page.locator("#result")
    expect(result).to_contain_text("did not come in time", timeout=40_000)
    expect(result.locator("tbody .tag")).to_have_text(["you", "absent"])


def test_in_a_large_event_a_player_is_called_from_their_last_result(person, site):
    organiser, rival = site.players("crowd-host", "crowd-rival")
    resting = {f"Resting {number}": 0 for number in range(99)}
    desk = Desk(organiser, resting, venue="online", automatic=False)
    desk.seat(rival)
    player = person(PHONE)
    page = player.page
    page.goto(f"/{desk.path}")
    player.button("Enter").click()
    expect(page.locator("#next-up")).to_contain_text("You are in")
    pair = desk.ids.keys() - resting
    desk.start(pair, **resting)
    page.wait_for_url(re.compile("/games/"))
    player.wait_for_cards()
    first = page.url
    rival.send(first.split("/")[-2], "resign")
    expect(page.locator("#summary").get_by_text("You can stay here.")).to_be_visible()
    expect(page.locator("#following")).to_be_hidden()
    desk.start(pair, **resting)
    page.wait_for_url(lambda url: "/games/" in url and url != first)


def test_a_large_events_overview_leads_past_its_list_and_counts_down_to_the_call(person, site):
    (organiser,) = site.players("large-host")
    desk = Desk(organiser, "ABCDEFGHIJKLM", venue="online")
    page, sockets = person(PHONE).page, []

    def relay(socket):
        sockets.append(socket)
        socket.connect_to_server()

    page.route_web_socket(re.compile("/ws/tournaments/"), relay)
    page.goto(f"/{desk.path}")
    shortcuts = page.locator(".shortcuts a:visible")
    expect(shortcuts).to_have_text(["Chat", "About"])
    shortcuts.first.click()
    expect(page.locator("#chat-title")).to_be_in_viewport()
    call = {"game": "abcdefgh", "wait_ms": 600_000, "parts": {"pairings": "<h2>Round 1</h2>"}}
    sockets[-1].send(json.dumps({"type": "overview", "seq": 1000, **call}))
    expect(page.locator("#next-up")).to_contain_text(re.compile(r"to your table in \d+:\d\d\."))
    expect(page.locator("h1")).to_have_text("Club night")
    expect(shortcuts).to_have_text(["Tables", "Chat", "About"])
    taken_back = {"game": None, "own": page.locator("#event").get_attribute("data-own")}
    sockets[-1].send(json.dumps({"type": "overview", "seq": 1001, **taken_back}))
    expect(page.locator("#next-up").get_by_role("button", name="Enter")).to_be_visible()


def test_a_double_knockout_of_long_names_fits_a_phone_and_a_projector(person, site):
    [organiser] = site.players("cup-host")
    names = [f"{letter} Montgomery-Featherstone" for letter in "ABCDEFGHIJKLMNO"]
    desk = Desk(organiser, names, format="double_knockout")
    player, wall = person(PHONE), person({"viewport": {"width": 1280, "height": 720}})
    player.page.goto(f"/{desk.path}")
    player.button("Enter").click()
    expect(player.page.locator("#next-up")).to_contain_text("You are in as")
    wall.page.goto(f"/{desk.path}projector/")

    desk.start()
    expect(wall.page.locator(".match.on")).to_have_count(8)
    for box in wall.page.locator(".match.on").all():
        expect(box).to_be_in_viewport(ratio=1)
    assert_accessible(wall.page)

    for table in desk.tables:
        desk.ok(desk.result(table, 14, 9))
    expect(player.page.locator("#next-up")).to_contain_text("You have lost once, and are still in.")
    # Round 1 is over, so the phone's bracket begins at round 2 with no scrolling.
    own = player.page.locator(".sheets .match.own:visible")
    expect(own).to_have_count(1)
    box = box_of(own)
    assert 0 < box["x"] < box["x"] + box["width"] < PHONE["viewport"]["width"]
    assert (
        player.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    )

    player.page.get_by_role("link", name="The whole bracket").click()
    player.page.wait_for_url("**/bracket/")
    expect(own).to_have_count(2)
    assert_accessible_in_both_themes(player.page)
