import json
from pathlib import Path

import jsonschema
import msgspec
import pytest
from django.core.management import call_command

from games.rules import schemas
from games.rules.record import replay
from games.rules.view import make_view
from tests.support.playthroughs import STORED
from tests.support.table import BUILT_IN

PUBLISHED = json.loads((Path(__file__).parents[2] / "docs" / "record.schema.json").read_text())


@pytest.mark.django_db
def test_the_openapi_document_is_valid_and_says_what_each_route_does(api, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yaml")
    paths = api().get("schema/").json()["paths"]
    assert [
        path
        for path, methods in paths.items()
        if not all(each.get("summary") for each in methods.values())
    ] == []
    assert {"since", "after"} < {
        each["name"] for each in paths["/api/v1/games/export/"]["get"]["parameters"]
    }


def test_the_record_schema_in_the_docs_is_the_one_served(api):
    assert api().get("schema/record/").json() == PUBLISHED


@pytest.mark.parametrize("slug", BUILT_IN)
def test_records_and_views_have_the_fields_of_their_schemas_and_no_others(slug):
    record = json.loads((STORED / f"{slug}.json").read_text())
    jsonschema.validate(record, PUBLISHED)
    fields = msgspec.structs.fields(schemas.Record)
    assert {f.name for f in fields if f.required} <= record.keys() <= {f.name for f in fields}
    for step in replay(record):
        view = make_view(step.game, insider=True)
        msgspec.json.decode(msgspec.json.encode(view), type=schemas.View)
    assert view.keys() <= set(schemas.View.__struct_fields__)
    assert view["players"][0].keys() <= set(schemas.Player.__struct_fields__)
