"""The classes that routes and their input are made from."""

import re
from datetime import UTC, datetime
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import exceptions, generics, mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response


class StrictSerializer(serializers.Serializer[Any]):
    def to_internal_value(self, data: Any) -> Any:
        """Refuses unknown fields: a misspelt "private" must not make a public game."""
        names = data if isinstance(data, dict) else ()
        if unknown := [name for name in names if name not in self.fields]:
            # Translators: Of a field that a program sent. The others are names in the API.
            reason = _("Unknown here. Use %(fields)s.") % {"fields": ", ".join(self.fields)}
            if not self.fields:
                # Translators: Of a field that a program sent, where no field is wanted.
                reason = _("Unknown here. Use none.")
            raise exceptions.ValidationError({name[:40]: [reason] for name in unknown[:10]})
        return super().to_internal_value(data)


class MomentField(serializers.DateTimeField):
    """A date or an ISO time, which is in UTC unless it has a zone."""

    def to_internal_value(self, value: Any) -> datetime:
        try:
            # In an address, the plus of a zone arrives as a space unless it was escaped.
            moment = datetime.fromisoformat(
                re.sub(r"(?<=:\d\d)([.\d]*) (?=\d\d:?\d*$)", r"\1+", value)
            )
            return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).astimezone(UTC)
        except (TypeError, ValueError, OverflowError):
            raise exceptions.ValidationError(
                _("Give a date such as 2031-03-04, or a time such as 2031-03-04T18:30:00Z.")
            ) from None


class PageQuery(StrictSerializer):
    cursor = serializers.CharField(required=False, help_text="As it is in `next`.")


class Route(generics.GenericAPIView[Any]):
    # If set, it checks a GET's query, so that a mistyped filter is an error and is not ignored.
    query_serializer: type[StrictSerializer] | None = None
    query: dict[str, Any]
    # For the schema: the methods that answer a caller with no credentials.
    open_methods: tuple[str, ...] = ("GET",)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if self.query_serializer and request.method in ("GET", "HEAD"):
            if twice := [name[:40] for name, values in request.query_params.lists() if values[1:]]:
                raise exceptions.ValidationError(dict.fromkeys(twice, _("Give this only once.")))
            self.query = _validated(self.query_serializer(data=request.query_params.dict()))
            self.query.pop("cursor", None)

    def read_body(self, kind: type[StrictSerializer], *, partial: bool = False) -> dict[str, Any]:
        # An empty form arrives as a `QueryDict`, in which whatever is absent would be false.
        return _validated(kind(data=dict(self.request.data), partial=partial))

    def answer(self, value: Any, status: int = 200) -> Response:
        return Response(self.get_serializer(value).data, status)


class ListRoute(mixins.ListModelMixin, Route):
    """A route that answers with one page of a list. The mixin tells the schema that it does."""

    query_serializer: type[StrictSerializer] = PageQuery

    def get(self, request: Request, **kwargs: Any) -> Response:
        table = self.get_queryset()
        rows = list(self.paginate_queryset(table) or ())
        return self.get_paginated_response(self.describe(rows, table))

    def describe(self, rows: list[Any], table: Any) -> Any:
        """Serialise one page's `rows`. An override may need the whole `table`, to rank them."""
        return self.get_serializer(rows, many=True).data


def _validated(serializer: StrictSerializer) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
