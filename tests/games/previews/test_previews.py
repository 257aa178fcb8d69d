import re
from html import unescape
from io import BytesIO

import pytest
from PIL import Image

from games.models import Ruleset
from games.previews.content import A_SET, HIDDEN_TABLE, Scene
from games.previews.symbols import INKS
from games.rules.cards import cards_of
from games.rules.matching import find_sets
from games.rules.ruleset import Rules
from tests.support.clients import text_of
from tests.support.events import Desk
from tests.support.inprocess import browser, solo

pytestmark = pytest.mark.django_db


def tags_of(client, address, **headers):
    page = text_of(client.get(address, headers=headers))
    found = re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', page)
    assert len(found) == len(dict(found))
    return {name: unescape(value) for name, value in found}


def words_of(tags):
    return f"{tags['title']} {tags['description']}"


def scene_of(tags):
    rows, figure = Scene.from_token(tags["image"].split("/")[-1].removesuffix(".png"))
    return Scene(tuple(map(tuple, rows)), figure)


def picture(client, address):
    response = client.get(address)
    assert (response.status_code, response["Content-Type"]) == (200, "image/png")
    return Image.open(BytesIO(response.content))


def inked(image):
    """How many pixels have each of the cards' colours, below the site's logo."""
    table = image.crop((0, 120, *image.size))
    counts = {"#{:02x}{:02x}{:02x}".format(*rgb): n for n, rgb in table.getcolors(1 << 24)}
    return [counts.get(ink, 0) for ink in INKS]


def won_by_ada(api, **fields):
    ada = api("Ada")
    game = ada.deal(api("Bob"), rules={"target": 2}, **fields)
    ada.play_out(game)
    return game


def test_each_kind_of_link_has_its_own_words_and_a_picture(api, client, settings):
    settings.PUBLIC_URL = "https://set.example.org"
    host = api("host")
    paths = ["/", "/daily/", "/daily/puzzle/", "/rulesets/ultra/", f"/games/{host.open()}/"]
    paths += [f"/games/{won_by_ada(api)}/", f"/{Desk(host).path}"]
    previews = [tags_of(client, path) for path in paths]
    assert len({each["title"] for each in previews}) == len(paths)
    for each in previews:
        assert each["description"]
        assert each["image"].startswith("https://set.example.org/")
        assert picture(client, each["image"]).size == (1200, 630)


def test_a_page_made_without_the_request_gives_an_absolute_picture_or_none(client, settings):
    assert tags_of(client, "/offline/").keys() == {"site_name", "type", "title", "description"}
    settings.PUBLIC_URL = "https://set.example.org"
    assert tags_of(client, "/offline/")["image"] == f"https://set.example.org{Scene().path}"


@pytest.mark.parametrize("part", ["", "replay/", "review/"])
def test_a_public_result_names_its_winner(api, client, part):
    tags = tags_of(client, f"/games/{won_by_ada(api, private=False)}/{part}")
    assert tags["title"] == "Result: Classic"
    assert tags["description"] == "The game ended 2 : 0, and the winner is Ada."
    assert scene_of(tags).figure == "2 : 0"


def test_a_private_result_names_nobody(api, client):
    tags = tags_of(client, f"/games/{won_by_ada(api, private=True)}/")
    assert tags["description"] == "The game ended 2 : 0."


def test_a_solo_result_shows_the_time(api, client, clock):
    tags = tags_of(client, f"/games/{solo(clock, api('Ada'), 67)}/")
    assert tags["description"] == "The result to beat is 1:07.0."
    assert scene_of(tags).figure == "1:07.0"


def test_an_open_daily_lies_face_down_even_for_its_player(api, clock):
    ada, own = api("Ada"), browser("Ada")
    game = ada.post("daily/puzzle/attempt/").json()["id"]
    clock.shift(60)
    previews = [tags_of(own, path) for path in ("/daily/", "/daily/puzzle/", f"/games/{game}/")]
    ada.send(game, "back")
    for cards in find_sets(Rules.from_keys({}), ada.view(game)["table"]):
        ada.claim(game, list(cards))
    previews.append(tags_of(own, f"/games/{game}/"))
    assert previews[-1]["title"] == "Result: Puzzle #1"
    assert {scene_of(each).rows for each in previews} == {HIDDEN_TABLE}
    assert inked(picture(own, previews[-1]["image"])) == [0, 0, 0, 0]


def test_a_private_ruleset_or_event_is_not_named_even_to_its_owner(api):
    ada, own = api("Ada"), browser("Ada")
    ruleset = Ruleset.objects.create(name="Secret", description="Secret", owner_id=ada.id)
    paths = [ruleset.get_absolute_url(), f"/games/{ada.open(ruleset.slug)}/"]
    paths.append(f"/{Desk(ada, name='Secret', private=True).path}")
    for path in paths:
        tags = tags_of(own, path)
        assert "secret" not in words_of(tags).lower()
        assert scene_of(tags) == Scene(A_SET)
    public = Desk(ada, name="Open cup", ruleset=ruleset.slug)
    assert words_of(tags_of(own, f"/{public.path}")) == (
        "Open cup This SET tournament is open for entries."
    )


def test_an_event_gives_its_start_in_its_own_zone_and_its_name_stays_text(api, client, clock):
    name = '"><b>Cup & co'
    event = Desk(api("Ada"), name=name, starts_at="2031-03-05T18:00Z", time_zone="Europe/Berlin")
    tags = tags_of(client, f"/{event.path}")
    assert tags["title"] == name
    assert tags["description"] == "This SET tournament starts on 5 Mar 2031, 19:00 CET."


def test_only_a_picture_that_the_site_made_is_drawn(client):
    assert client.get(Scene().path).status_code == 200
    assert client.get(Scene().path.replace(":", "x:")).status_code == 404
    assert client.get("/previews/anything.png").status_code == 404


def test_shading_and_number_decide_how_much_ink_a_card_has(client):
    solid, shaded, outline, two = (
        inked(picture(client, Scene([[card]]).path)) for card in ("1000", "1010", "1020", "1001")
    )
    assert [count > 0 for count in solid] == [False, True, False, False]
    assert solid[1] > shaded[1] > outline[1] > 0
    assert two[1] == pytest.approx(2 * solid[1], rel=0.05)


def test_every_value_of_every_property_can_be_drawn(client):
    cards = cards_of(("0123",) * 4 + ("012",))[::67]
    assert [len(set(values)) for values in zip(*cards, strict=True)] == [4, 4, 4, 4, 3]
    assert all(inked(picture(client, Scene([cards[:6], cards[6:]]).path)))
