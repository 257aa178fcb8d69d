"""What every REST route shares: how JSON is read, throttling, paging and the shape of errors."""

from collections.abc import Mapping
from typing import IO, TYPE_CHECKING, Any, Final

import msgspec
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import OperationalError
from django.http import Http404
from rest_framework import exceptions, pagination, parsers, serializers, throttling
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from config.errors import why_not_found
from config.limits import Limit, RateLimitedError
from config.paging import BadCursorError, page_of, slice_of

if TYPE_CHECKING:
    from rest_framework.views import APIView


DEEPEST_NESTING: Final = 10
LARGEST_BODY: Final = 64 * 1024


class ApiError(exceptions.APIException):
    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(detail, code)
        self.status_code = status


def read_json(data: bytes | str) -> Any:
    """Parse strictly: no NaN, no broken Unicode, no endless nesting. Raises `ValueError`."""
    try:
        value = msgspec.json.decode(data)
        if not is_nested_too_deeply(value):
            return value
    except RecursionError:
        pass
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise ValueError(str(error)) from None
    raise ValueError("JSON is nested too deeply")


def is_nested_too_deeply(value: object) -> bool:
    """Checked on the way in, so that nothing further on can run out of stack."""
    level = [value]
    for _ in range(DEEPEST_NESTING):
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
            raise ApiError(413, "too_large", f"A body may have {LARGEST_BODY // 1024} KB at most.")
        try:
            data = read_json(body)
        except ValueError as error:
            raise ApiError(400, "bad_json", f"{error}.") from None
        if not isinstance(data, dict):
            raise ApiError(400, "bad_json", "The body must be a JSON object.")
        return data


class Throttle(throttling.BaseThrottle):
    def allow_request(self, request: Request, view: "APIView") -> bool:
        Limit.API_REQUESTS.spend(request.user.pk or request.META.get("REMOTE_ADDR"))
        return True


class StrictSerializer(serializers.Serializer[Any]):
    """Refuses unknown fields: a misspelt "private" must not make a public game."""

    def to_internal_value(self, data: Any) -> Any:
        names = data if isinstance(data, dict) else ()
        if unknown := [name for name in names if name not in self.fields]:
            reason = f"No such field. Use {', '.join(self.fields)}."
            raise exceptions.ValidationError({name[:40]: [reason] for name in unknown[:10]})
        return super().to_internal_value(data)


def read_body(
    request: Request, kind: type[serializers.Serializer[Any]], *, partial: bool = False
) -> dict[str, Any]:
    serializer = kind(data=request.data, partial=partial)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def read_query(request: Request, kind: type[serializers.Serializer[Any]]) -> dict[str, Any]:
    serializer = kind(data=request.query_params)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


class CursorPagination(pagination.BasePagination):
    def paginate_queryset(
        self, queryset: Any, request: Request, view: "APIView | None" = None
    ) -> list[Any]:
        cursor = request.query_params.get("cursor")
        page = (slice_of if isinstance(queryset, list) else page_of)(queryset, cursor)
        here = request.build_absolute_uri()
        self.next = page.next_cursor and replace_query_param(here, "cursor", page.next_cursor)
        return page.rows

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.next})


def handle_exception(error: Exception, context: Mapping[str, Any]) -> Response | None:
    """Every error is `{"code", "detail"}`, with `"fields"` for bad input."""
    match error:
        case RateLimitedError():
            return _error(429, "rate_limited", str(error), {"Retry-After": str(error.retry_after)})
        case ValidationError():
            faults = error.message_dict if hasattr(error, "error_dict") else error.messages
            return handle_exception(exceptions.ValidationError(faults), context)
        case BadCursorError():
            fault = exceptions.ValidationError({"cursor": "Use the address in “next” as it is."})
            return handle_exception(fault, context)
        case Http404():
            return _error(404, "not_found", why_not_found(error))
        case PermissionDenied():
            return _error(403, "permission_denied", "You may not do that.")
        case OperationalError():
            detail = "The database is not answering. Try again."
            return _error(503, "unavailable", detail, {"Retry-After": "1"})
        case exceptions.ValidationError():
            by_field = error.detail if isinstance(error.detail, dict) else {"body": error.detail}
            fields = {name: _faults(inner) for name, inner in by_field.items()}
            detail = " ".join(f"{name}: {' '.join(faults)}" for name, faults in fields.items())
            return Response({"code": "invalid", "detail": detail, "fields": fields}, 400)
        case exceptions.APIException():
            challenge = {"WWW-Authenticate": "Bearer"} if error.status_code == 401 else {}
            return _error(error.status_code, str(error.get_codes()), str(error.detail), challenge)
    return None


def _error(status: int, code: str, detail: str, headers: dict[str, str] | None = None) -> Response:
    return Response({"code": code, "detail": detail}, status, headers=headers)


def _faults(detail: Any) -> list[str]:
    """A field's faults as sentences. Those of a list's entries are given by position."""
    if isinstance(detail, dict):
        return [f"Entry {at}: {fault}" for at, inner in detail.items() for fault in _faults(inner)]
    return [str(fault) for fault in (detail if isinstance(detail, list) else [detail])]
