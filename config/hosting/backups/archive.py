"""Writes and reads a backup's zip file."""

import json
import os
import shutil
import tempfile
import zlib
from importlib.metadata import version
from pathlib import Path
from typing import Final
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.core.management import CommandError
from django.utils import timezone

FORMAT: Final = 1
_ABOUT: Final = "backup.json"
_DATABASE: Final = "tercet.sqlite3"
# A move's own flush waits behind the backup's, so that must never be large.
_FLUSH_EVERY_BYTES: Final = 1024 * 1024


def pack(path: Path, database: Path, secret_key: str) -> None:
    """Write the backup. It appears whole or not at all, and only its owner can read it."""
    about = {
        "format": FORMAT,
        "version": version("tercet"),
        "made_at": timezone.now().isoformat(),
        "secret_key": secret_key,
    }
    handle, partial = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
                zipped.writestr(_ABOUT, json.dumps(about, indent=2))
                with (
                    database.open("rb") as plain,
                    zipped.open(_DATABASE, "w", force_zip64=True) as packed,
                ):
                    while piece := plain.read(_FLUSH_EVERY_BYTES):
                        packed.write(piece)
                        os.fsync(handle)
            file.flush()
            os.fsync(handle)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as zipped:
            return _ABOUT in zipped.namelist()
    except BadZipFile:
        return False


def unpack(path: Path, database: Path) -> str:
    """Writes the `database`, having checked the zip's checksums. Returns the secret key."""
    with path.open("rb") as file:
        try:
            with ZipFile(file) as zipped:
                about = json.loads(zipped.read(_ABOUT))
                if about["format"] > FORMAT:
                    raise CommandError(f"{path} is from a newer Tercet. Upgrade, then restore.")
                with zipped.open(_DATABASE) as packed, database.open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
                return str(about["secret_key"])
        # A flipped bit can also look like encryption, or a method that does not exist.
        except (
            BadZipFile,
            EOFError,
            KeyError,
            RuntimeError,
            TypeError,
            ValueError,
            zlib.error,
        ) as error:
            raise CommandError(f"{path} is damaged, or is no backup of Tercet: {error}.") from None
