"""Keeps each language's one file in step with the code. Only developers and translators need it."""

import gettext
import json
import re
import shutil
import subprocess
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

import django.conf
from django.conf import settings
from django.conf.locale import LANG_INFO
from django.core.management import CommandError, call_command
from django.utils.translation import to_language, to_locale

_SOURCES: Final = ("accounts", "config", "games", "templates", "tournaments")
# Line numbers and wrapping would change a catalogue with every edit of the code.
_LAYOUT: Final = ("--no-wrap", "--add-location=file")


def update(languages: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Yields each language with gettext's count of what is translated."""
    folder = Path(settings.LOCALE_PATHS[0])
    present = [to_language(path.parts[-3]) for path in sorted(folder.glob("*/*/django.po"))]
    if unknown := [code for code in languages if code == "en" or code not in LANG_INFO]:
        raise CommandError(f"Give a code that Django knows, such as pt-br, not {unknown[0]}.")
    with TemporaryDirectory() as scratch:
        messages = extract(Path(scratch))
        for language in languages or present:
            po = folder / to_locale(language) / "LC_MESSAGES" / "django.po"
            if not po.exists():
                _start(po, to_locale(language))
            _run("msgmerge", "--quiet", "--previous", *_LAYOUT, po, messages, "-o", po)
            _run("msgattrib", "--no-obsolete", *_LAYOUT, po, "-o", po)
            yield language, _run("msgfmt", "--statistics", po, "-o", po.with_suffix(".mo"))


def _start(po: Path, locale: str) -> None:
    """An empty catalogue, with the plural forms that Django has for the language."""
    djangos = gettext.translation("django", Path(django.conf.__path__[0], "locale"), [locale])
    header = {
        "Project-Id-Version": "Tercet",
        "Language": locale,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": djangos.info()["plural-forms"],
    }
    lines = "".join(f'"{name}: {value}\\n"\n' for name, value in header.items())
    po.parent.mkdir(parents=True, exist_ok=True)
    po.write_text(f'msgid ""\nmsgstr ""\n{lines}', encoding="utf-8")


def extract(scratch: Path) -> Path:
    """Write a file with every message of the code, the templates, the scripts and the rulesets."""
    # makemessages reads the folder that it runs in, and leaves its work there.
    for name in _SOURCES:
        skipped = shutil.ignore_patterns("__pycache__", "migrations")
        shutil.copytree(settings.RESOURCE_DIR / name, scratch / name, ignore=skipped)
    (scratch / "locale").mkdir()
    with chdir(scratch):
        for domain in ("django", "djangojs"):
            call_command("makemessages", domain=domain, locale=["en"], verbosity=0)
    rulesets, joined = scratch / "rulesets.po", scratch / "messages.pot"
    rulesets.write_text("".join(_ruleset_entries()), encoding="utf-8")
    found = sorted((scratch / "locale").rglob("*.po"))
    _run("msgcat", "--use-first", "--to-code=UTF-8", *found, rulesets, "-o", joined)
    # With this date, every run would change every catalogue.
    undated = re.sub('"POT-Creation-Date: .*\n', "", joined.read_text(encoding="utf-8"))
    joined.write_text(undated, encoding="utf-8")
    return joined


def _ruleset_entries() -> Iterator[str]:
    yield 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n'
    for path in sorted((settings.SEEDS_DIR / "rulesets").glob("*.toml")):
        ruleset = tomllib.loads(path.read_text(encoding="utf-8"))
        for text in (ruleset["name"], ruleset["description"]):
            yield (
                f'\n#: seeds/rulesets/{path.name}\nmsgctxt "ruleset"\n'
                f'msgid {json.dumps(text, ensure_ascii=False)}\nmsgstr ""\n'
            )


def _run(program: str, *arguments: str | Path) -> str:
    done = subprocess.run([program, *arguments], capture_output=True, text=True)  # noqa: S603
    if done.returncode:
        raise CommandError(done.stderr)
    return done.stderr.strip()
