"""The same `Caller`, on Django's test client."""

from django.test import Client

from accounts.models import Scope, Token, User
from tests.support.clients import Caller


class DjangoHttp:
    def __init__(self, client=None):
        self.client = client or Client(enforce_csrf_checks=True)

    def request(self, method, path, content, headers):
        kind = headers.pop("Content-Type")
        return self.client.generic(method, path, content or b"", kind, headers=headers)


def caller(name=None, scopes=tuple(Scope)):
    if name is None:
        return Caller(DjangoHttp())
    user = User.objects.filter(username=name).first() or User.objects.create_user(name)
    return Caller(DjangoHttp(), Token.issue(user, "test", scopes), user.pk, name)
