import json
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from games.catalogue.featured import site_file
from games.daily.models import Challenge
from games.daily.tasks import keep_the_calendar
from games.rules.record import replay
from games.rules.validation import validate_rules
from tests.support.cards import first_non_set, first_set, sets_in
from tests.support.clients import PASSWORD, Caller, text_of
from tests.support.inprocess import DjangoHttp, browser, moderate
from tests.support.kinds import long

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

DAY = 24 * 3600
TODAY = "2031-03-04"


@pytest.fixture
def ada(api):
    return api("ada")


def begin(player, path="puzzle"):
    response = player.post(f"daily/{path}/attempt/")
    assert response.status_code == 200, response.content
    return response.json()


def finish(player, view, order=list):
    for cards in order(sets_in(view["table"])):
        player.claim(view["id"], cards)


def solve(player, clock, seconds=60, path="puzzle"):
    view = begin(player, path)
    clock.shift(seconds)
    finish(player, view)
    return view


def ranking(caller, day=TODAY, slug="puzzle"):
    rows = caller.all(f"daily/{slug}/{day}/ranking/")
    return [(row["rank"], row["username"], row["time_ms"]) for row in rows]


def streak(player):
    return tuple(player.get("daily/").json()["streak"].values())


def test_one_attempt_each_timed_by_the_server(ada, api, clock):
    view = begin(ada)
    clock.shift(40)
    assert begin(api("ada")) == view
    ada.claim(view["id"], first_non_set(view["table"]))
    finish(ada, view)
    assert (begin(ada)["id"], begin(ada)["status"]) == (view["id"], "finished")
    for name, seconds in (("bob", 30), ("cy", 45), ("dee", 50)):
        solve(api(name), clock, seconds)
    assert ranking(ada) == [
        (1, "bob", 30_000),
        (2, "ada", 45_000),
        (2, "cy", 45_000),
        (4, "dee", 50_000),
    ]
    page = browser("ada").get("/daily/puzzle/")
    assert "2nd of 4</strong> so far." in page.text
    assert "You were faster than 33%." in page.text
    assert [(bar.count, bar.is_own) for bar in page.context["bars"] if bar.count] == [
        (1, False),
        (2, True),
        (1, False),
    ]
    assert ada.post(f"games/{view['id']}/again/").status_code == 403


def test_nothing_shows_a_card_until_the_day_has_closed(ada, api, client, clock):
    done, given_up = solve(ada, clock), begin(bob := api("bob"))
    bob.send(given_up["id"], "resign")
    assert done["table"] != given_up["table"]
    secret = {
        *done["table"],
        *Challenge.objects.get(ruleset="puzzle", date=TODAY).deck.split()[:12],
    }
    day = f"daily/puzzle/{TODAY}/"
    paths = ["/daily/", f"/{day}", f"/{day}sheet/", "/daily/archive/", f"/games/{done['id']}/"]
    paths += [
        f"/api/v1/{path}"
        for path in (day, "daily/", "daily/puzzle/", "games/", f"games/{done['id']}/")
    ]
    # Not a whole second before, since a countdown of "1000" ms reads as a card.
    clock.move_to("2031-03-05 00:59:59.5 +0000")
    keep_the_calendar()
    for path in paths:
        text = text_of(client.get(path), 404 if path.endswith("/sheet/") else 200)
        assert [card for card in secret if f'"{card}"' in text] == [], path
    assert (
        bob.view(given_up["id"])["missed"],
        ada.get(f"games/{done['id']}/record/").status_code,
    ) == ([], 409)
    clock.shift(0.5)
    assert len(api().get(day).json()["solutions"]) == len(bob.view(given_up["id"])["missed"]) == 6
    record = api().record(done["id"])
    assert (record["daily"], record["house_rules"], len(list(replay(record)))) == (TODAY, False, 7)


def test_a_hint_keeps_the_streak_and_giving_up_does_not_but_neither_is_ranked(ada, api, clock):
    view, bob = begin(ada), api("bob")
    ada.send(view["id"], "hint")
    clock.shift(60)
    finish(ada, view)
    bob.send(begin(bob)["id"], "resign")
    assert (ranking(ada), streak(ada), streak(bob)) == ([], (1, 1), (0, 0))


def test_the_streak_lasts_until_a_whole_day_is_missed(ada, clock):
    seen = []
    for plays in (True, True, True, False, False, True):
        if plays:
            solve(ada, clock, path="puzzle-basic" if len(seen) == 1 else "puzzle")
        seen.append(streak(ada))
        clock.shift(DAY)
    assert seen == [(1, 1), (2, 2), (3, 3), (3, 3), (0, 3), (1, 3)]


@pytest.mark.parametrize("zone", [long("UTC"), "America/New_York", long("Asia/Kathmandu")])
# An ordinary night, and those before and after each of New York's changes of the clocks.
@pytest.mark.parametrize(
    "day", ["2031-06-10", "2031-03-08", "2031-03-09", "2031-11-01", "2031-11-02"]
)
@pytest.mark.long
def test_the_day_turns_at_the_sites_midnight(api, clock, settings, zone, day):
    settings.TIME_ZONE = zone
    evening = datetime.fromisoformat(f"{day} 23:59:30").replace(tzinfo=ZoneInfo(zone))
    clock.move_to(evening.timestamp())
    prompt, late, early = api("prompt"), api("late"), api("early")
    views = [begin(prompt), begin(late)]
    assert (
        datetime.fromisoformat(api().get("daily/").json()["ends_at"]).timestamp()
        == evening.timestamp() + 30
    )
    clock.shift(30)
    assert (views[0]["daily"], begin(early)["daily"]) == (day, str(evening.date() + timedelta(1)))
    assert early.post(f"daily/puzzle/{day}/attempt/").json()["code"] == "day_over"
    clock.shift(3599)
    finish(prompt, views[0])
    clock.shift(2)
    finish(late, views[1])
    assert (ranking(late, day), late.view(views[1]["id"])["ending"]) == (
        [(1, "prompt", 3_629_000)],
        "time_up",
    )
    solve(prompt, clock)
    assert (streak(prompt), streak(late)) == ((2, 2), (0, 0))


def test_a_guest_plays_another_deal_and_registers_for_the_ranked_one(ada, client, clock):
    def log_in(path, **fields):
        client.post(f"/accounts/{path}/", fields)

    solve(ada, clock, 30)
    visitor = Caller(DjangoHttp(client))
    client.post(f"/daily/puzzle/{TODAY}/start/")
    clock.shift(3)
    visitor.send(begin(visitor)["id"], "back")
    as_guest = solve(visitor, clock)
    assert "That would be <strong>2nd of 2" in client.get("/daily/puzzle/").text
    log_in("signup", username="bob", password1=PASSWORD, password2=PASSWORD)
    assert (streak(visitor), len(ranking(ada))) == ((1, 1), 1)
    ranked = solve(visitor, clock, 20)
    assert (ranked["id"] != as_guest["id"], ranking(ada)[0]) == (True, (1, "bob", 20_000))
    client.post("/accounts/logout/")
    client.post(f"/daily/puzzle/{TODAY}/start/")
    log_in("login", login="bob", password=PASSWORD)
    assert begin(visitor)["id"] == ranked["id"]


def test_a_guests_deal_is_no_twin_of_the_days(api):
    def shape(view):
        sets = sets_in(view["table"])
        return json.dumps(
            sorted([len(set(each)) for each in zip(*cards, strict=True)] for cards in sets)
        )

    guests = [Caller(DjangoHttp(), api().post("guests/").json()["token"]) for _ in range(5)]
    [ranked] = {shape(begin(api(f"p{number}"))) for number in range(5)}
    assert {shape(begin(guest)) for guest in guests} != {ranked}


def test_a_token_that_may_not_compete_neither_starts_nor_plays(ada, api):
    script = api("ada", scopes=["read", "play"])
    assert script.post("daily/puzzle/attempt/").json()["code"] == "missing_scope"
    view = begin(ada)
    assert script.claim(view["id"], first_set(view["table"]))["code"] == "missing_scope"


def test_solitaire_is_ranked_by_score_before_time(api, clock):
    for name, seconds, slips in (("quick", 100, 9), ("careful", 900, 0)):
        player = api(name)
        game = begin(player, "solitaire")["id"]
        clock.shift(seconds)
        for _ in range(slips * 2):
            player.claim(game, first_non_set(player.view(game)["table"]))
        while (view := player.view(game))["status"] == "playing":
            clock.shift(1)
            cards = first_set(view["table"])
            player.claim(game, cards) if cards else player.send(game, "more_cards")
    assert [name for _, name, _ in ranking(api(), slug="solitaire")] == ["careful", "quick"]


def test_a_flagged_attempt_is_ranked_once_cleared(ada, clock):
    game = solve(ada, clock, 1)["id"]
    assert ranking(ada) == []
    moderate("clear", game)
    assert ranking(ada) == [(1, "ada", 1000)]


def test_the_set_found_last_is_told_in_the_days_own_cards(api, clock):
    def kind(cards):
        return [len(set(column)) for column in zip(*cards, strict=True)]

    for name in ("ada", "bob", "cy"):
        view = begin(player := api(name))
        clock.shift(60)
        finish(player, view, lambda sets: sorted(sets, key=kind))
    clock.shift(DAY)
    day = api().get(f"daily/puzzle/{TODAY}/").json()
    last = [each for each in day["found_last"] if each["players"]]
    assert sum(each["players"] for each in last) == 3
    assert {str(kind(each["cards"])) for each in last} == {str(max(map(kind, day["solutions"])))}


@pytest.mark.long
def test_the_month_adds_up_the_best_twenty_percentiles(ada, api, clock):
    bob = api("bob")
    for day in range(22):
        solve(ada, clock, 60 if day < 3 else 20)
        if day < 5:
            solve(bob, clock, 40)
        clock.shift(DAY)
    rows = [tuple(row.values()) for row in ada.all("daily/puzzle/month/2031-03/")]
    assert rows == [(1, "ada", 19 * 100 + 50, 22), (2, "bob", 3 * 100 + 2 * 50, 5)]


def test_the_archive_is_played_for_no_rank_streak_or_best(ada, client, clock):
    keep_the_calendar()
    clock.shift(2 * DAY)
    first, second = (solve(ada, clock, path=f"puzzle/{TODAY}") for _ in range(2))
    assert first["id"] != second["id"]
    assert first["table"] == ada.get(f"daily/puzzle/{TODAY}/").json()["table"]
    assert (ranking(ada), streak(ada), ada.get("users/ada/").json()["bests"]) == ([], (0, 0), [])
    assert len(client.get(f"/daily/puzzle/{TODAY}/sheet/").context["answers"]) == 6


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("puzzle/2031-03-05", "not come yet"),
        ("puzzle/9999-12-31", "not come yet"),
        ("puzzle/2031-03-03", "no such challenge"),
        ("puzzle/0001-01-01", "no such challenge"),
        ("puzzle/2031-02-30", "no date"),
        ("puzzle/20310304", "no date"),
        ("classic/2031-03-04", "has no daily"),
        ("puzzle/month/2031-04", "no month"),
        ("puzzle/month/0001-01", "no month"),
        ("puzzle/month/9999-12", "no month"),
    ],
)
@pytest.mark.long
def test_a_bad_day_is_a_clear_404(ada, client, path, words):
    keep_the_calendar()
    answers = [client.get(f"/daily/{path}/"), ada.get(f"daily/{path}/")]
    if "month" not in path:
        answers += [ada.get(f"daily/{path}/ranking/"), ada.post(f"daily/{path}/attempt/")]
    assert {(answer.status_code, words in answer.text) for answer in answers} == {(404, True)}


def test_the_streak_waits_for_an_attempt_from_before_midnight(ada, clock):
    solve(ada, clock)
    clock.move_to("2031-03-05 23:59 +0000")
    view = begin(ada)
    clock.shift(120)
    assert streak(ada) == (1, 1)
    finish(ada, view)
    assert streak(ada) == (2, 2)


def test_an_attempt_whose_deal_an_outage_put_off_still_ends_with_its_day(ada, clock):
    clock.move_to("2031-03-04 00:00:01 +0000")
    game = browser("ada").post(f"/daily/puzzle/{TODAY}/start/").url.split("/")[2]
    clock.shift(600)
    ada.send(game, "back")
    clock.move_to("2031-03-05 01:00 +0000")
    ada.get("daily/")
    assert validate_rules(ada.record(game)["rules"]).time_limit > DAY


@pytest.mark.parametrize(
    ("slug", "sentence", "charged"),
    [
        ("puzzle", "A wrong claim adds 5 seconds to your time.", (0, 5000)),
        ("puzzle-basic", "A wrong claim adds 5 seconds to your time.", (0, 5000)),
        ("solitaire", "A wrong claim costs 1 point.", (-1, 0)),
    ],
)
def test_every_start_button_comes_after_what_a_wrong_claim_really_costs(
    ada, client, slug, sentence, charged
):
    page = f"/daily/{slug}/{TODAY}/"
    listed = client.get("/daily/").text.partition(f'href="{page}"')[2].partition("<form")[0]
    assert sentence in listed
    assert sentence in client.get(page).text
    view = begin(ada, slug)
    ada.claim(view["id"], first_non_set(view["table"]))
    view = ada.view(view["id"])
    assert (view["players"][0]["score"], view["penalty_ms"]) == charged


@pytest.mark.long
def test_a_daily_of_several_tables_is_told_and_ranked_whole(ada, api, clock, monkeypatch):
    monkeypatch.setitem(site_file(), "dailies", ["puzzle-marathon"])
    assert "5 such tables in a row" in text_of(browser("ada").get("/daily/"))
    tables = {}
    for player in (ada, api("bob")):
        game = begin(player, "puzzle-marathon")["id"]
        for _ in range(5):
            assert player.name not in [row[1] for row in ranking(ada, slug="puzzle-marathon")]
            clock.shift(20)
            finish(player, view := player.view(game))
            tables.setdefault(player.name, []).append(view["table"])
    assert len(ranking(ada, slug="puzzle-marathon")) == 2
    for hers, his in zip(*tables.values(), strict=True):
        assert hers != his, "answers could be passed on"

    clock.shift(2 * DAY)
    # The first table's sets would pass for those of the whole.
    assert ada.get(f"daily/puzzle-marathon/{TODAY}/").json()["solutions"] is None
    page = browser("ada").get(Challenge.objects.get(date=TODAY).get_absolute_url())
    assert "leads to a replay" in text_of(page)
