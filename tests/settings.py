"""Settings for the tests that run Django in the test's own process."""

import atexit
import os
import shutil
import tempfile

from config.hosting.tuning import tune_process

# Never the developer's own site.
for _name in list(os.environ):
    if _name.startswith("TERCET_") or _name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[_name]
os.environ["TERCET_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="tercet-tests-")
os.environ["TERCET_RATE_LIMITS"] = "off"
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

tune_process()

from config.settings import *  # noqa: E402, F403

# Real servers test these two. Here the first would start a thread and an event loop for every
# request, and the second would take a tenth of a second for every password.
MIDDLEWARE.remove("servestatic.middleware.ServeStaticMiddleware")  # noqa: F405
PASSWORD_HASHERS.insert(0, "django.contrib.auth.hashers.MD5PasswordHasher")  # noqa: F405
# Tests change languages and translations in ways that a running site cannot.
CACHES["template_fragments"]["BACKEND"] = "django.core.cache.backends.dummy.DummyCache"  # noqa: F405
# pytest-django knows that this is the default only for Django's own SQLite backend.
DATABASES["default"]["TEST"] = {"NAME": ":memory:"}  # noqa: F405
