"""The settings that an environment gives, for tests in this process."""

import os
import runpy
import uuid
from importlib.util import find_spec
from unittest.mock import patch

from celery import Celery
from django.test import Client

from config.common.limits import RateLimitedError


def settings_for(**variables):
    with patch.dict(os.environ, variables):
        return runpy.run_path(find_spec("config.settings").origin)


def celery_for(**variables):
    app = Celery(set_as_current=False, fixups=[])
    app.config_from_object(settings_for(**variables), namespace="CELERY")
    return app


def turn_limits_on(settings, redis_url=""):
    given = settings_for(TERCET_RATE_LIMITS="on", REDIS_URL=redis_url)
    for name in ("RATE_LIMITS", "ACCOUNT_RATE_LIMITS", "REDIS_URL", "CACHES"):
        setattr(settings, name, given[name])


def new_name():
    """Limits outlast a test, so each test counts for somebody new."""
    return uuid.uuid4().hex[:12]


def uses_allowed(limit, who):
    for count in range(limit.rate.amount + 1):
        try:
            limit.spend(who)
        except RateLimitedError:
            return count
    return "no limit"


def wrong_passwords_allowed(name):
    visitor = Client(REMOTE_ADDR=f"2001:db8:{name[:4]}:{name[4:8]}::1")
    for count in range(11):
        page = visitor.post("/accounts/login/", {"login": name, "password": "wrong"})
        assert page.status_code == 200
        if "Too many wrong passwords" in page.text:
            return count
    return "no limit"
