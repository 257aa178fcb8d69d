import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.ratings.models import Rating
from tests.support.cards import first_non_set
from tests.support.clients import PASSWORD, Caller, text_of
from tests.support.inprocess import DjangoHttp, browser, contest, moderate, solo

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada(api):
    return api("ada")


@pytest.fixture
def bob(api):
    return api("bob")


def listed(caller, query="", name="ada"):
    return [row["game"] for row in caller.all(f"users/{name}/results/?{query}")]


@pytest.mark.long
def test_wins_accuracy_and_pace_overall_and_lately(ada, bob, clock, client):
    for _ in range(2):
        contest(clock, [ada, bob], [1, 2], seconds=12, rated=False)
    for _ in range(19):
        contest(clock, [ada, bob], [1, 0], seconds=2, rated=False)
    game = ada.deal(bob)
    ada.claim(game, first_non_set(ada.view(game)["table"]))
    bob.send(game, "resign")
    page = client.get("/users/ada/").context
    figures = [
        (t.games, t.wins, t.accuracy, t.set_ms) for t in (page["chosen"].tally, page["recent"])
    ]
    assert figures == [(22, 20, 21 / 22, round(62_000 / 21)), (20, 20, 19 / 20, 2000)]
    assert len(page["speed_chart"].dots) == 21


@pytest.mark.long
def test_a_private_game_is_listed_only_for_its_players(ada, bob, api, clock, client):
    public = contest(clock, [ada, api("cy")], [1, 1])
    private = contest(clock, [ada, bob], [1, 0], private=True)
    assert listed(ada) == listed(bob) == [private, public]
    assert listed(api()) == listed(api("cy")) == [public]
    assert listed(api("ada", scopes=["organise"])) == [public]
    alone = solo(clock, ada, 9, private=True)
    for path in (
        "/users/ada/",
        "/users/ada/games/",
        "/users/ada/games/?opponent=bob",
        "/bests/tiny/",
    ):
        page = text_of(client.get(path))
        assert (private in page, alone in page, "<bdi>bob" in page) == (False, False, False)
    assert [rival["username"] for rival in api().get("users/ada/").json()["rivals"]] == ["cy"]


def test_head_to_head_puts_the_viewer_first(ada, bob, api, clock):
    cy = api("cy")
    contest(clock, [ada, bob, cy], [1, 2, 1])
    contest(clock, [ada, bob], [1, 0])
    assert cy.get("users/ada/").json()["rivals"] == [
        {"username": "cy", "games": 1, "ahead": 0, "level": 1, "behind": 0},
        {"username": "bob", "games": 2, "ahead": 1, "level": 0, "behind": 1},
    ]


@pytest.mark.long
def test_history_is_filtered_and_paged(ada, bob, clock, client):
    won, lost = contest(clock, [ada, bob], [1, 0]), contest(clock, [ada, bob], [0, 1], rated=False)
    alone = [solo(clock, ada, 0) for _ in range(52)][::-1]
    assert listed(ada) == [*alone, lost, won]
    assert listed(ada, "ruleset=tiny") == alone
    assert listed(ada, "outcome=won") == listed(ada, "rated=true") == [won]
    assert listed(ada, "opponent=BOB&rated=false") == [lost]
    first = client.get("/users/ada/games/?ruleset=tiny").context["page"]
    second = client.get(f"/users/ada/games/?ruleset=tiny&cursor={first.next_cursor}").context[
        "page"
    ]
    assert [row.game_id for row in first.rows + second.rows] == alone[:50]
    assert client.get("/users/ada/games/?cursor=x").status_code == 400
    assert not client.get("/users/ada/games/?outcome=x").context["page"].rows


def test_a_guest_who_registers_keeps_results_and_enters_the_ranking(client, api, clock):
    client.post("/games/", {"ruleset": "classic", "company": "friends"})
    game = solo(clock, Caller(DjangoHttp(client)), 9)
    assert api().all("rankings/tiny/solo/") == []
    client.post(
        "/accounts/signup/", {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
    )
    assert listed(api()) == [game]
    assert [row["username"] for row in api().all("rankings/tiny/solo/")] == ["ada"]


def test_ones_own_row_is_shown_with_its_rank_however_far_down(ada):
    ratings = [2000] * 3 + [1900] * 60 + [1800] * 2
    users = [User.objects.create_user(f"p{number}") for number in range(64)] + [
        User.objects.get(pk=ada.id)
    ]
    skill = {"ladder": "classic", "mu": 25, "sigma": 3, "games": 10, "opponents": 5, "ranked": True}
    for user, rating in zip(users, ratings, strict=True):
        Rating.objects.create(user=user, rating=rating, **skill)
    assert [row["rank"] for row in ada.all("rankings/classic/")] == [1] * 3 + [4] * 60 + [64] * 2
    page = browser("ada").get("/rankings/")
    assert ([row.rank for row in page.context["own"]], page.text.count('class="own"')) == ([64], 1)


PAGES = {
    "/users/ada/": 20,
    "/users/ada/games/": 10,
    "/rankings/": 5,
    "/bests/tiny/": 7,
    "/api/v1/users/ada/": 11,
    "/api/v1/users/ada/results/": 7,
    "/api/v1/rankings/classic/": 3,
}


@pytest.mark.long
def test_the_number_of_queries_does_not_grow_with_the_data(ada, api, clock):
    viewer = browser("ada")

    def count(path):
        with CaptureQueriesContext(connection) as queries:
            assert viewer.get(path).status_code == 200
        return len(queries)

    for size in (1, 4):
        for number in range(size):
            others = [api(f"p{size}{number}{seat}") for seat in range(size)]
            contest(clock, [ada, *others], [1] * (size + 1))
            for player in (ada, *others):
                solo(clock, player, 9)
        assert {path: count(path) for path in PAGES} == PAGES


def test_a_voided_game_stays_listed_but_leaves_the_figures(ada, bob, clock):
    game = contest(clock, [ada, bob], [1, 0])
    moderate("void", game)
    assert (listed(ada), ada.get("users/ada/").json()["played"]) == ([game], [])


def test_a_profile_without_charts_says_what_they_need(ada, bob, clock, client):
    for _ in range(2):
        contest(clock, [ada, bob], [0, 1], rated=False)
    need = "Charts appear after two games in which the player took a set."
    assert need in text_of(client.get("/users/ada/"))
    assert need not in text_of(client.get("/users/bob/"))
