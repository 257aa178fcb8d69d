"""The OpenAPI schemas of views, records, commands and results, which have no serializer."""

from typing import Any, Final

import msgspec

from games.models import COMMAND_ID_LENGTH
from games.rules import schemas
from games.rules.commands import PLAYER_COMMANDS
from games.rules.step import Outcome

_PLACE: Final = "#/components/schemas/{name}"
_SHOWN: Final = "With `face_down`, the card that a `flip` has turned up."

VIEW: Final = {"$ref": _PLACE.format(name="View")}
RECORD: Final = {"$ref": _PLACE.format(name="Record")}
POSITION: Final = {"$ref": _PLACE.format(name="Position")}
COMMAND: Final = {"$ref": _PLACE.format(name="Command")}
COMMAND_RESULT: Final = {"$ref": _PLACE.format(name="CommandResult")}
VIEWS: Final = {"type": "array", "items": VIEW}


def add_shapes(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    shapes = [schemas.View, schemas.Record, schemas.Position]
    _, parts = msgspec.json.schema_components(shapes, ref_template=_PLACE)
    _, commands = msgspec.json.schema_components(list(PLAYER_COMMANDS.values()))
    fields = {name: each for kind in commands.values() for name, each in kind["properties"].items()}
    text, command_id = (
        {"type": "string"},
        {"type": "string", "minLength": 1, "maxLength": COMMAND_ID_LENGTH},
    )
    parts["Command"] = {
        "type": "object",
        "description": "Sending an `id` again whose command changed the game does nothing twice.",
        "required": ["id", "type"],
        "properties": fields | {"id": command_id, "type": {"enum": list(PLAYER_COMMANDS)}},
        "examples": [{"id": "1", "type": "claim", "cards": ["0000", "1011", "2022"]}],
    }
    parts["CommandResult"] = {
        "type": "object",
        "description": "Every outcome but `ok` has a `code` and a `detail`.",
        "required": ["type", "id", "outcome", "seq"],
        "properties": {
            "type": {"const": "result"},
            "id": command_id,
            "outcome": {"enum": [each.value for each in Outcome]},
            "seq": {"type": "integer"},
            "cards": {"type": "array", "items": text, "description": _SHOWN},
            "code": text,
            "detail": text,
            "sentence": {**text, "description": "Which sentence the detail is."},
            "params": {"type": "object", "description": "What that sentence was made from."},
            "parts": {"type": "array", "items": {"type": "array"}, "description": schemas.PARTS},
        },
    }
    result["components"]["schemas"] |= parts
    return result
