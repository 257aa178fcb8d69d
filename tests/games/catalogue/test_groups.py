import re

import pytest

from accounts.models import User
from games.catalogue.featured import site_file
from games.catalogue.groups import GROUPS
from games.catalogue.pictures import picture_of
from games.models import Ruleset
from games.rules.matching import is_set
from tests.support.table import BUILT_IN

pytestmark = pytest.mark.django_db


def listed_under(page, heading):
    section = page.split(f">{heading}</h2>")[1].split("</section>")[0]
    return re.findall(r'<h3><a href="/rulesets/([\w-]+)/"', section)


def menu(page):
    """The slugs under each heading of the menu of rulesets."""
    [select] = re.findall(r'<select[^>]*id="(?:id_)?ruleset".*?</select>', page.text, re.DOTALL)
    groups = re.findall(r'<optgroup label="(.*?)">(.*?)</optgroup>', select, re.DOTALL)
    return {label: re.findall(r'value="(.*?)"', options) for label, options in groups}


def test_the_site_file_names_only_known_groups_and_rulesets_and_each_once():
    groups = site_file()["groups"]
    slugs = [slug for members in groups.values() for slug in members]
    assert set(groups) == {group.key for group in GROUPS}
    assert len(slugs) == len(set(slugs))
    assert {*slugs, *site_file()["home"]} <= set(BUILT_IN)


@pytest.mark.long
def test_a_built_in_ruleset_in_no_group_is_listed_after_the_groups(client):
    Ruleset.objects.create(slug="wide", name="Wide", keys={"table": 15}, built_in=True)
    page = client.get("/rulesets/").text
    assert listed_under(page, "First game") == ["beginner", "tiny", "puzzle-basic"]
    assert listed_under(page, "More variants") == ["wide"]


def test_a_room_a_challenge_and_an_event_have_the_same_groups_and_begin_with_classic(client):
    ada = User.objects.create_user("ada")
    User.objects.create_user("bob")
    own = Ruleset.objects.create(name="Mine", owner=ada)
    client.force_login(ada)
    room = client.post("/games/", {"ruleset": "classic", "company": "friends"}, follow=True)
    forms = [client.get("/users/bob/challenge/"), client.get("/tournaments/new/")]
    for page in (room, *forms):
        groups = menu(page)
        assert list(groups) == [*(group.heading for group in GROUPS), "Made by players"]
        assert (groups["First game"][0], groups["Made by players"]) == ("beginner", [own.slug])
    for page in forms:
        assert '<option value="classic" selected>' in page.text


@pytest.mark.long
def test_every_picture_shows_a_real_set_and_no_two_are_alike():
    seen = set()
    for ruleset in Ruleset.objects.filter(built_in=True):
        rules, rows = ruleset.rules, picture_of(ruleset).rows
        cards = {card for row in rows for card, role in row if role in ("set", "reused")}
        assert len(cards) == rules.set_size, ruleset.slug
        assert is_set(rules, sorted(cards)), ruleset.slug
        has_backs = any(card == "?" for row in rows for card, _ in row)
        assert has_backs == (rules.takes_turns or rules.face_down), ruleset.slug
        seen.add(str(rows))
    assert len(seen) == len(BUILT_IN)
