"""How routes become the OpenAPI document."""

import inspect
import re
from typing import Any, Final

from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from rest_framework.serializers import ModelSerializer

_ERRORS: Final = {
    "400": "Bad input. `fields` names it.",
    "401": "This needs a log-in or a token, or the token is bad.",
    "403": "The caller may not do this.",
    "404": "There is no such thing.",
    "409": "That cannot be done as things stand.",
    "413": "The body is too large.",
    "415": "The body is not `application/json`.",
    "429": "Past a rate limit. Wait for `Retry-After` seconds.",
    "503": "The database is not answering.",
}
_WITH_A_BODY: Final = ("413", "415")
_EXAMPLES: Final = {
    "game_id": "k3Vq8xT2",
    "event_id": "Qm4tZ7aB",
    "username": "ada",
    "slug": "classic",
    "date": "2031-03-04",
    "month": "2031-03",
}


class RouteSchema(AutoSchema):
    """Describes a route by the docstring of its method, or else of its class.

    The first line is the summary, and the rest is the description.
    """

    def get_operation_id(self) -> str:
        words = re.findall(r"\w+", self.path.removeprefix("/api/v1/").replace("{", "by_"))
        return "_".join([self.method.lower(), *words])

    def get_summary(self) -> str:
        summary = self._words()[0].rstrip(".").replace("`", "")
        # A view that serves several actions, such as …/pause/, names each in `actions_in_words`.
        action = getattr(self.view, "actions_in_words", {}).get(self.path.split("/")[-2])
        return f"{summary}: {action}" if action else summary

    def get_description(self) -> str:  # type: ignore[override]
        return self._words()[2].strip()

    def get_override_parameters(self) -> list[Any]:
        query = getattr(self.view, "query_serializer", None)
        return [query] if query and query().fields and self.method == "GET" else []

    def get_auth(self) -> list[Any]:
        """In OpenAPI, `{}` among the ways to log in says that a route also works without one."""
        ways = [way for way in super().get_auth() if way]
        is_open = self.method in getattr(self.view, "open_methods", ("GET",))
        return [*ways, {}] if is_open or not ways else ways

    def resolve_serializer(
        self, serializer: Any, direction: Any, bypass_extensions: bool = False
    ) -> Any:
        """An answer always has all of its fields, even those that a request may leave out."""
        component: Any = super().resolve_serializer(serializer, direction, bypass_extensions)
        if direction == "response" and isinstance(serializer, ModelSerializer):
            component.schema["required"] = list(component.schema["properties"])
        return component

    def _words(self) -> tuple[str, str, str]:
        own = getattr(self.view, self.method.lower()).__doc__
        return inspect.cleandoc(own or type(self.view).__doc__ or "").partition("\n")


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "accounts.api.authentication.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class BrowserScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "accounts.api.authentication.BrowserAuthentication"


def add_shared_parts(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    """Add what all routes share: the error answers, and examples for path parameters."""
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    reasons = {"type": "array", "items": {"type": "string"}}
    result["components"]["schemas"]["Error"] = {
        "type": "object",
        "required": ["code", "detail"],
        "properties": {
            "code": {"type": "string", "examples": ["invalid"]},
            "detail": {"type": "string", "examples": ["rated: Must be true or false."]},
            "fields": {"type": "object", "additionalProperties": reasons},
        },
    }
    result["components"]["responses"] = {
        f"Error{status}": {"description": words, "content": content}
        for status, words in _ERRORS.items()
    }
    for methods in result["paths"].values():
        for method, operation in methods.items():
            for status in _ERRORS:
                if method != "get" or status not in _WITH_A_BODY:
                    operation["responses"][status] = {
                        "$ref": f"#/components/responses/Error{status}"
                    }
            for parameter in operation.get("parameters", ()):
                if parameter["in"] == "path" and parameter["name"] in _EXAMPLES:
                    parameter["example"] = _EXAMPLES[parameter["name"]]
                elif parameter["name"] in ("challenge_id", "entry_id", "table_id", "number"):
                    parameter["schema"] = {"type": "integer", "minimum": 1}
                elif parameter["name"] in ("since", "until"):
                    forms = [{"type": "string", "format": form} for form in ("date-time", "date")]
                    parameter["schema"] = {"anyOf": forms}
    return result
