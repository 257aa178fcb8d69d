"""Whatever file, module or page the docs and comments name exists."""

import re
from functools import cache
from pathlib import Path
from pkgutil import resolve_name

import pytest
from django.conf import settings

from tests.hosting.releases.traces import routes

ROOT = Path(__file__).parents[1]
DOCS = [ROOT / "README.md", ROOT / "SECURITY.md", *sorted(ROOT.glob("docs/*.md"))]
PACKAGES = ("accounts", "config", "games", "tests", "tournaments")
FOLDERS = (*PACKAGES, "deploy", "docs", "seeds", "templates")

DOTTED = re.compile(rf"(?:{'|'.join(PACKAGES)})(?:\.\w+)+")
FILE = re.compile(r"[\w./@*-]*[\w*]\.(?:py|js|ts|css|html|md|toml|conf|yaml|yml)")
PATH = re.compile(rf"(?:{'|'.join(FOLDERS)})/[\w./@*-]*")

each_doc = pytest.mark.parametrize("doc", DOCS, ids=lambda path: path.name)


@cache
def source_paths():
    inner = (path for folder in (*FOLDERS, ".github") for path in (ROOT / folder).rglob("*"))
    return [path for path in (*ROOT.iterdir(), *inner) if "__pycache__" not in path.parts]


def prose_of(doc):
    return re.sub(r"(?ms)^```.*?^```", "", doc.read_text())


def is_a_path(name):
    """A doc may give only the end of a path, such as `cards.js`."""
    return any(path.match(name) for path in source_paths())


def is_a_route(name):
    """The API's routes are written without `/api/v1/`, and so look like folders."""
    return name.endswith("/") and f"/api/v1/{name}" in api_paths()


@cache
def api_paths():
    return {f"/{route}" for route in routes()}


def is_importable(name):
    try:
        resolve_name(name)
    except (ImportError, AttributeError):
        return False
    return True


def exists(name):
    if FILE.fullmatch(name) or PATH.fullmatch(name):
        # Capitals stand for what the reader fills in, as in `js/NAME.js`.
        pattern = re.sub(r"\b[A-Z]+\b(?!\.md)", "*", name)
        return is_a_path(pattern) or is_a_route(name)
    if DOTTED.fullmatch(name):
        return is_importable(name) or name in settings.CELERY_BEAT_SCHEDULE
    return True


def anchors_of(doc):
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(doc))
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def leads_somewhere(doc, link):
    path, _, anchor = link.partition("#")
    target = doc.parent / path if path else doc
    return target.exists() and (not anchor or anchor in anchors_of(target))


@each_doc
def test_every_file_and_module_that_it_names_exists(doc):
    names = re.findall(r"`([^`]+)`", prose_of(doc))
    assert [name for name in names if not exists(name)] == []


@each_doc
def test_every_link_to_another_page_or_heading_leads_there(doc):
    links = re.findall(r"\]\((?!\w+:)([^)]+)\)", prose_of(doc))
    assert [link for link in links if not leads_somewhere(doc, link)] == []


def test_every_file_and_module_that_the_source_names_exists():
    files = [path for path in source_paths() if path.suffix in (".py", ".js", ".html", ".css")]
    files = [
        path for path in files if not {"tests", "migrations"} & {*path.relative_to(ROOT).parts}
    ]
    named = {(path, name) for path in files for name in re.findall("`([^`\n]+)`", path.read_text())}
    assert len(named) > 100
    assert [(path, name) for path, name in named if not exists(name)] == []


@pytest.mark.parametrize(
    "name", ["never.js", "games/never/", "config/settings.js", "games.never", "games.models.Never"]
)
def test_a_wrong_name_would_be_found(name):
    assert not exists(name)


@pytest.mark.parametrize("link", ["docs/never.md", "docs/hosting.md#never", "#never"])
def test_a_wrong_link_would_be_found(link):
    assert not leads_somewhere(ROOT / "README.md", link)
