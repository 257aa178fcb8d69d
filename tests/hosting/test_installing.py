"""The ways in which a stranger installs Tercet, each outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import Server, skip_migrating

pytestmark = pytest.mark.processes

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    """A repository with the files of the working tree, so that uncommitted work is tested."""
    clone = tmp_path / "clone"
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *arguments, cwd=clone)
    return clone


def assert_playable(folder, command, **env):
    """A database that is already migrated will do: a package that lacks a migration refuses it."""
    folder.mkdir(exist_ok=True)
    with Server(folder, command=command, env=env, first_start=True) as server:
        ada = server.guest()
        game = ada.deal(ruleset="sprint", deck=None)
        page = server.http.get(f"/games/{game}/")
        files = re.findall(r'"(/static/[^"]+)"', page.text)
        assert any(name.endswith("game.js") for name in files)
        assert {server.http.get(name).status_code for name in files} == {200}
        with ada.socket(game) as socket:
            ada.play_out(game)
            socket.update_where(lambda view: view["status"] == "finished")


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """Those of an empty environment. It is shared, so that dependencies are fetched once."""
    run(sys.executable, "-m", "venv", folder := tmp_path_factory.mktemp("venv"))
    return folder / "bin"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip_installs_a_site_that_serves_a_game(source, programs, clone, tmp_path):
    run(programs / "pip", "uninstall", "--yes", "tercet")
    package = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(programs / "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, clone)
        [package] = tmp_path.glob("tercet-*.whl")
    else:
        skip_migrating(tmp_path / "site")
    run(programs / "pip", "install", "--no-compile", package)
    shutil.rmtree(clone)
    assert_playable(
        tmp_path / "site", lambda port: [programs / "tercet", "serve", f"--port={port}"]
    )


def test_make_run_needs_only_python(clone, tmp_path):
    python = Path(sys.executable).resolve()
    path = [folder for folder in os.get_exec_path() if not shutil.which("uv", path=folder)]
    make = [shutil.which("make"), "-C", clone, "run", f"PYTHON={python}"]
    env = {"PATH": os.pathsep.join([*path, str(python.parent)]), "MAKEFLAGS": "", "VIRTUAL_ENV": ""}
    skip_migrating(tmp_path / "site")
    assert_playable(tmp_path / "site", lambda port: [*make, f"PORT={port}"], **env)
