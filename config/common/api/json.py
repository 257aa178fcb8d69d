"""How JSON is read and written."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import IO, Any, Final

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from rest_framework import negotiation, parsers, renderers
from rest_framework.utils.encoders import JSONEncoder

from config.common.api.errors import ApiError

DEEPEST_NESTING: Final = 10
LARGEST_BODY: Final = 64 * 1024


def read_json(data: bytes | str) -> Any:
    """Parse strictly: no NaN, no broken Unicode, no endless nesting. Raises `ValueError`."""
    try:
        value = msgspec.json.decode(data)
        if not is_nested_too_deeply(value):
            return value
    except RecursionError:
        pass
    except (msgspec.MsgspecError, UnicodeError) as error:
        # Translators: The reason is a library's, in English. Say first that the JSON is invalid.
        raise ValueError(pgettext("invalid JSON", "%(reason)s.") % {"reason": error}) from None
    detail = _("JSON is nested too deeply: the limit of levels is %(most)s.")
    raise ValueError(detail % {"most": DEEPEST_NESTING})


def is_nested_too_deeply(value: object) -> bool:
    """Input is checked with this, so that no code that walks it later runs out of stack."""
    level = [value]
    for _depth in range(DEEPEST_NESTING):
        groups = (
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        )
        if not (level := [inner for group in groups for inner in group]):
            return False
    return True


class JSONParser(parsers.BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read(LARGEST_BODY + 1)
        if len(body) > LARGEST_BODY:
            # Translators: The body of an HTTP request.
            detail = _("A body may have %(size)s KB at most.") % {"size": LARGEST_BODY // 1024}
            raise ApiError(413, "too_large", detail)
        try:
            data = read_json(body)
        except ValueError as error:
            raise ApiError(400, "bad_json", str(error)) from None
        if not isinstance(data, dict):
            raise ApiError(400, "bad_json", _("The body must be a JSON object."))
        return data


class _Encoder(JSONEncoder):
    def default(self, obj: Any) -> Any:
        if isinstance(obj, datetime):
            return obj.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        return super().default(obj)


class JSONRenderer(renderers.JSONRenderer):
    """Writes every time in UTC, whatever the site's zone."""

    encoder_class = _Encoder


class AlwaysJSON(negotiation.DefaultContentNegotiation):
    """Ignores `Accept`, so that a client that asks an export for CSV does not get a 406."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type
