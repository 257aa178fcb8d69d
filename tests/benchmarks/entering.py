"""Makes the large events, in a process with the site's settings."""

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from accounts.models import Scope, Token
from tests.benchmarks.filling import new_users
from tournaments import entries, running, setup


@transaction.atomic
def enter(count, values):
    """An event, its organiser's token, and a browser's session for each who has entered."""
    organiser, *players = new_users(1 + count)
    made = setup.create(organiser, {"name": "The Open", "ruleset": "classic", **values})
    with running.changing(made.id, organiser) as event:
        entries.add_people(event, players)
    return {
        "event": made.id,
        "token": Token.issue(organiser, "benchmark", list(Scope)),
        "sessions": [_log_in(player) for player in players],
    }


def _log_in(user):
    session = SessionStore()
    session[SESSION_KEY] = str(user.pk)
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return session.session_key
