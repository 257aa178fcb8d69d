from collections.abc import Mapping
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.response import Response

from config.common.errors import why_not_found, why_unavailable
from config.common.limits import RateLimitedError
from config.common.outages import is_outage
from config.common.paging import BadCursorError


class ApiError(exceptions.APIException):
    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(detail, code)
        self.status_code = status


def handle_exception(error: Exception, context: Mapping[str, Any]) -> Response | None:
    """Every error is `{"code", "detail"}`, with `"fields"` for bad input."""
    match error:
        case RateLimitedError():
            return _error(429, "rate_limited", str(error), {"Retry-After": str(error.retry_after)})
        case ValidationError():
            faults = error.message_dict if hasattr(error, "error_dict") else error.messages
            return handle_exception(exceptions.ValidationError(faults), context)
        case BadCursorError():
            # Translators: "next" is a field in the API. Do not translate it.
            fault = exceptions.ValidationError({"cursor": _("Use the address in “next” as it is.")})
            return handle_exception(fault, context)
        case Http404():
            return _error(404, "not_found", why_not_found(error))
        case PermissionDenied():
            return _error(403, "permission_denied", _("You may not do that."))
        case _ if is_outage(error):
            return _error(503, "unavailable", why_unavailable(), {"Retry-After": "1"})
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
    """A field's faults as sentences. A fault within a list says which entry it is in."""
    if isinstance(detail, dict):
        # Translators: A place in a list that a program sent, and a sentence on what is wrong there.
        text = _("Entry %(place)s: %(fault)s")
        return [
            text % {"place": at, "fault": fault}
            for at, inner in detail.items()
            for fault in _faults(inner)
        ]
    return [str(fault) for fault in (detail if isinstance(detail, list) else [detail])]
