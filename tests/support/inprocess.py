"""The same `Caller`, on Django's test client."""

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core import serializers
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


def browser(name, **fields):
    """A client that is logged in."""
    client = Client()
    client.force_login(User.objects.update_or_create(fields, username=name)[0])
    return client


def contest(clock, players, sets, *, rated=True, seconds=2, **fields):
    """Each player takes their number of sets, and then the game is left to be abandoned."""
    host, *others = players
    game = host.deal(*others, deck=None, rated=rated, **fields)
    clock.shift(3 if rated else 0)
    host.send(game, "back")
    for player, count in zip(players, sets, strict=True):
        for _ in range(count):
            clock.shift(seconds)
            player.take_sets(game)
    clock.shift(15 * 60 if others else 24 * 3600)
    host.send(game, "back")
    return game


def solo(clock, player, seconds, ruleset="tiny", **fields):
    """A game of one, played to its end, that takes this long."""
    game = player.deal(ruleset=ruleset, **{"deck": None} | fields)
    clock.shift(seconds)
    player.play_out(game)
    return game


def moderate(action, *ids, model="games/game"):
    admin = browser("root", is_staff=True, is_superuser=True)
    data = {"action": action, "_selected_action": ids, "confirmed": "yes"}
    return admin.post(f"/admin/{model}/", data, follow=True)


def everything_stored():
    rows = [row for model in apps.get_models() for row in model._base_manager.all()]
    assert User in map(type, rows)
    return serializers.serialize("json", rows) + str(
        [s.get_decoded() for s in Session.objects.all()]
    )
