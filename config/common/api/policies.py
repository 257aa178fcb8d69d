from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet
from rest_framework import pagination, throttling
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from config.common.limits import Limit
from config.common.paging import page_of, slice_of

if TYPE_CHECKING:
    from rest_framework.views import APIView


class Throttle(throttling.BaseThrottle):
    def allow_request(self, request: Request, view: "APIView") -> bool:
        Limit.API_REQUESTS.spend(request.user.pk or request.META.get("REMOTE_ADDR"))
        return True


class CursorPagination(pagination.BasePagination):
    def paginate_queryset(
        self, queryset: Any, request: Request, view: "APIView | None" = None
    ) -> list[Any]:
        cursor = request.query_params.get("cursor")
        page = (page_of if isinstance(queryset, QuerySet) else slice_of)(queryset, cursor)
        here = request.build_absolute_uri()
        self.next = page.next_cursor and replace_query_param(here, "cursor", page.next_cursor)
        return page.rows

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.next})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        following = {"type": ["string", "null"], "description": "The next page's address."}
        properties = {"results": schema, "next": following}
        return {"type": "object", "required": list(properties), "properties": properties}
