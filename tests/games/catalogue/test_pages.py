import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts.models import User
from games.models import Ruleset
from tests.support.clients import text_of
from tests.support.table import BUILT_IN

pytestmark = pytest.mark.django_db


@pytest.fixture
def designer(client):
    client.force_login(User.objects.create_user("ada"))
    return client


def filled_in(page, **changes):
    """What a browser would send from the designer as it is shown."""
    values = {field.name: field.value() for field in page.context["form"]} | changes
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }


def test_a_page_has_the_figures_and_rules_of_its_data(client):
    page = client.get("/rulesets/classic/").text
    for words in ("1,080", "3.2%", "all the same or all different", "Near misses", "Play alone"):
        assert words in page
    assert client.get("/rulesets/chess/").status_code == 404


@pytest.mark.parametrize("slug", BUILT_IN)
@pytest.mark.long
def test_every_built_in_ruleset_is_listed_and_can_be_copied_unchanged(designer, slug):
    assert f'"/rulesets/{slug}/"' in designer.get("/rulesets/").text
    form = filled_in(designer.get(f"/rulesets/{slug}/copy/"))
    copy = designer.post("/designer/", form, follow=True).context["ruleset"]
    assert (copy.rules, copy.built_in) == (Ruleset.objects.get(slug=slug).rules, False)


def test_the_designer_needs_an_account(client):
    client.post("/games/", {"ruleset": "classic", "company": "friends"})
    assert client.post("/designer/", {}).url.startswith("/accounts/login/")


def test_rules_that_cannot_work_are_explained_and_the_rest_is_kept(designer):
    form = filled_in(designer.get("/designer/"), name="Mine", match="paired")
    for path in ("/designer/preview/", "/designer/"):
        page = designer.post(path, form)
        assert "needs 1, 2 or 4 values" in page.text
    assert 'value="Mine"' in page.text
    assert not Ruleset.objects.filter(built_in=False).exists()


def test_the_preview_needs_no_name_and_offers_a_table_that_fits(designer):
    form = filled_in(designer.get("/designer/"))
    assert "1,080" in designer.post("/designer/preview/", form).text
    small = designer.post("/designer/preview/", form | {"color": ["red"], "shape": ["oval"]}).text
    assert "larger than the pack of 9" in small
    assert "Use 5" in small


def test_a_private_ruleset_is_open_by_link_and_only_its_owner_changes_it(designer):
    url = designer.post("/designer/", filled_in(designer.get("/designer/"), name="<b>Mine")).url
    other = Client()
    other.force_login(User.objects.create_user("bob"))
    assert "&lt;b&gt;Mine" in other.get(url).text
    assert url not in text_of(other.get("/rulesets/"))
    assert [other.post(f"{url}{action}/").status_code for action in ("edit", "delete")] == [
        403,
        403,
    ]
    designer.post(f"{url}edit/", filled_in(designer.get(f"{url}edit/"), public=True, table=15))
    assert url in text_of(other.get("/rulesets/"))
    assert other.get(url).context["rules"].table == 15
    designer.post(f"{url}delete/")
    assert other.get(url).status_code == 404


def test_a_download_uploads_into_the_designer(designer):
    download = designer.get("/rulesets/mixed.toml")
    assert download["Content-Disposition"] == 'attachment; filename="mixed.toml"'
    page = designer.post(
        "/designer/upload/", {"file": SimpleUploadedFile("m.toml", download.content)}
    )
    saved = designer.post("/designer/", filled_in(page), follow=True).context["ruleset"]
    assert (saved.name, saved.rules) == ("Mixed pack", Ruleset.objects.get(slug="mixed").rules)


def test_an_upload_with_a_misspelt_key_suggests_the_right_one(designer):
    page = designer.post(
        "/designer/upload/", {"file": SimpleUploadedFile("m.toml", b"penalyt = 2")}
    )
    assert "Did you mean penalty?" in page.text


def test_the_admin_uses_the_validator_and_leaves_built_in_rulesets_alone(admin_client):
    def add(keys):
        form = {"name": "Club", "position": 1, "keys": json.dumps(keys)}
        return admin_client.post("/admin/games/ruleset/add/", form)

    assert "Fewer than three cards" in add({"set_size": 2}).text
    assert "JSON object" in add([1]).text
    assert add({"Table": 15}).status_code == 302
    assert Ruleset.objects.get(name="Club").keys == {"table": 15}
    classic = f"/admin/games/ruleset/{Ruleset.objects.get(slug='classic').pk}"
    assert admin_client.get(f"{classic}/change/").status_code == 200
    assert admin_client.post(f"{classic}/change/", {"name": "x"}).status_code == 403
    assert admin_client.post(f"{classic}/delete/", {"post": "yes"}).status_code == 403
