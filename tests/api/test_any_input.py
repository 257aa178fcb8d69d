"""Whatever is sent, the answer is never a 500. PostgreSQL refuses more than SQLite does."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.rules.commands import PLAYER_COMMANDS
from games.rules.keys import KEYS
from tests.support.clients import Caller

WORDS = ["classic", "memory", "puzzle", "ghost", "paired", "pure", "red", "0000", "\x00", "é" * 70]
scalars = (
    st.none()
    | st.booleans()
    | st.sampled_from([-1, 0, 1, 3, 4, 9, 2**31, 10**400, 1.5, 1e308, *WORDS])
    | st.text(max_size=4)
)
values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["color", "\x00"]), inner)
    ),
    max_leaves=5,
)
rules = st.dictionaries(st.sampled_from([*KEYS, "\x00"]), values, max_size=2)
seeded = settings(max_examples=120, suppress_health_check=list(HealthCheck))


def some_of(*names, **given_fields):
    return st.fixed_dictionaries(given_fields, optional=dict.fromkeys(names, values))


def assert_answered(response):
    assert response.status_code < 500, response.request.content
    assert response.status_code < 400 or response.json().keys() >= {"code", "detail"}


def test_commands(server):
    ada, bob = server.guests(2)
    games = [
        ada.deal(bob, ruleset=slug, deck=None) for slug in ("tabletop", "puzzle", "consetration")
    ]
    types = st.sampled_from([name for name in PLAYER_COMMANDS if name not in ("resign", "leave")])
    fields = ("cards", "slot", "seat", "seen", "countdown")

    @seeded
    @given(
        st.sampled_from([*games, ada.open()]),
        some_of(*fields, id=st.uuids().map(str) | scalars, type=types),
    )
    def send(game, body):
        assert_answered(ada.post(f"games/{game}/commands/", body))

    send()


def test_games_and_rulesets(server):
    ada = Caller(server.http, server.run("adduser", "tinkerer", "--token").split()[1])
    room, classic = ada.open(), st.just("classic")
    requests = st.one_of(
        st.tuples(
            st.just("POST games/"),
            some_of("deck", "private", "local_players", ruleset=classic, rules=rules),
        ),
        st.tuples(st.just(f"PATCH games/{room}/"), some_of("ruleset", "private", rules=rules)),
        st.tuples(
            st.just("POST rulesets/"), some_of("description", name=classic | values, rules=rules)
        ),
        st.tuples(st.just("POST rulesets/ultra/check/"), some_of("cards")),
    )

    @seeded
    @given(requests)
    def send(request):
        route, body = request
        assert_answered(ada.request(*route.split(), body))

    send()
