from django.http import HttpRequest
from rest_framework.request import Request


def django_request(request: Request) -> HttpRequest:
    """The request that REST framework has wrapped, to which it offers no public way."""
    return request._request  # noqa: SLF001
