"""Settings for the tests that run Django in the test's own process."""

import atexit
import os
import shutil
import tempfile

# Never the developer's own site.
for _name in list(os.environ):
    if _name.startswith("TERCET_") or _name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[_name]
os.environ["TERCET_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="tercet-tests-")
os.environ["TERCET_RATE_LIMITS"] = "off"
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from config.settings import *  # noqa: E402, F403

SERVESTATIC_USE_STATIC_ROOT = False
