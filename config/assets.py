"""Static files are served under one fingerprint of them all, and so can be cached for ever.

A fingerprint in each file's name would need the imports between ES modules rewritten.
"""

import hashlib
from pathlib import Path

import django


def fingerprint(root: Path) -> str:
    # Django's version stands for the admin's files.
    digest = hashlib.sha256(django.__version__.encode())
    for app in ("config", "games", "tournaments"):
        for path in sorted((root / app / "static").rglob("*.*")):
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]
