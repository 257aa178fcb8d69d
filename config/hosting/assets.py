"""Static files are served under one fingerprint of them all, and so can be cached for ever.

A fingerprint in each file's name would need the imports between ES modules rewritten.
"""

import hashlib
from pathlib import Path

import django
import drf_spectacular_sidecar


def fingerprint(root: Path, *locale_dirs: Path) -> str:
    # The static files of the admin and of the API browser change only with these versions.
    digest = hashlib.sha256((django.__version__ + drf_spectacular_sidecar.__version__).encode())
    for app in ("config/common", "accounts", "games", "tournaments"):
        for path in sorted((root / app / "static").rglob("*.*")):
            digest.update(path.name.encode() + path.read_bytes())
    # A wheel has the templates inside `config`. Scripts depend on them, and browsers keep one page.
    for folder in ("templates", "config/templates"):
        for path in sorted((root / folder).rglob("*.html")):
            digest.update(path.read_bytes())
    for path in sorted(path for folder in locale_dirs for path in folder.rglob("*.mo")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
