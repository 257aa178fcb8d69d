from functools import cache
from typing import Any

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from config.common.api.routes import Route


@cache
@translation.override("en")
def _document() -> Any:
    return SchemaGenerator().get_schema(request=None, public=True)  # type: ignore[no-untyped-call]


class SchemaView(Route):
    """This document."""

    # It says nothing about any site, and a private one's members need it to find their way in.
    permission_classes = []

    @extend_schema(responses=dict)
    def get(self, request: Request) -> Response:
        return Response(_document())


@require_safe
@csp_update({"img-src": ["'self'", "data:"]})
def browse(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs.html")
