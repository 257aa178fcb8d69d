import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest

from config.common.network import lan_address
from tests.support.cards import A_SET
from tests.support.clients import Caller, text_of
from tests.support.server import Server, skip_migrating, tercet
from tests.support.services import free_port

pytestmark = pytest.mark.processes


def only_line(done):
    assert done.returncode != 0
    [line] = (done.stdout + done.stderr).splitlines()
    return line


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is already in use" in only_line(
            tercet(tmp_path, "serve", f"--port={port}")
        )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TERCET_TIME_ZONE", "Mars/Olympus"),
        ("TERCET_URL", "set.example.org"),
        ("TERCET_URL", "https://example.org/set/"),
        ("TERCET_RATE_LIMITS", "sometimes"),
        ("TERCET_LAG_MS", "25000"),
        ("TERCET_TRUSTED_PROXIES", "nginx"),
        ("TERCET_DATA_DIR", "/dev/null/data"),
        ("DATABASE_URL", "mysql://ada:hunter2@127.0.0.1/set"),
        ("DATABASE_URL", "postgres://ada:hunter2@127.0.0.1:{closed}/set"),
        ("REDIS_URL", "127.0.0.1"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{closed}"),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it(tmp_path, name, value):
    setting = {name: value.format(closed=free_port())}
    line = only_line(tercet(tmp_path, "serve", f"--port={free_port()}", **setting))
    assert name in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("argument", "words"), [("--workers=2", "REDIS_URL"), ("--port=70000", "not a port")]
)
def test_a_bad_argument_gets_one_line(tmp_path, argument, words):
    assert words in only_line(tercet(tmp_path, "serve", argument))


def test_a_file_that_is_no_database_gets_one_line(tmp_path):
    (tmp_path / "tercet.sqlite3").write_text("a shopping list " * 100)
    assert "tercet.sqlite3" in only_line(tercet(tmp_path, "serve", f"--port={free_port()}"))


def test_the_site_needs_no_setting_and_keeps_its_secret(tmp_path):
    with Server(tmp_path, first_start=True) as server:
        assert server.url in server.log
        assert "DEBUG" not in text_of(server.http.get("/nowhere/"), 404)
        assert server.http.get("/", headers={"Host": "example.org"}).status_code == 400
        script = re.search(r'src="(/static/.*?site.js)"', server.http.get("/").text)[1]
        headers = server.http.get(script).headers
        assert headers["Content-Encoding"] == "gzip"
        assert "max-age=31536000" in headers["Cache-Control"]
        from_memory = server.http.get(script)
        assert {**from_memory.headers, "date": ""} == {**headers, "date": ""}
        assert "import" in from_memory.text
    key = tmp_path / "secret-key"
    assert key.stat().st_mode & 0o077 == 0
    before = key.read_text()
    tercet(tmp_path, "check")
    assert key.read_text() == before != ""


def test_on_every_interface_invitations_use_the_lan_address(tmp_path):
    if not (lan := lan_address()):
        pytest.skip("This machine has no network interface but loopback.")
    with Server(tmp_path, host="0.0.0.0") as server:
        address, game = f"{lan}:{server.port}", server.guest().open()
        assert f"http://{address}/" in server.log
        page = text_of(server.http.get(f"/games/{game}/"))
        assert f'value="http://{address}/games/{game}/"' in page
        assert "this computer only" not in page
        # A phone names the server by that address, and is shown the same code.
        from_phone = server.http.get(f"/games/{game}/qr.svg", headers={"Host": address})
        assert from_phone.text == server.http.get(f"/games/{game}/qr.svg").text
        assert "<svg" in from_phone.text


def test_an_https_address_makes_cookies_secure(tmp_path):
    with Server(tmp_path, env={"TERCET_URL": "https://Set.Example.org/"}) as server:
        response = server.http.get("/", headers={"Host": "set.example.org"})
        cookies = response.headers.get_list("Set-Cookie")
        assert cookies
        assert all("Secure" in cookie for cookie in cookies)
        with server.nobody().socket(
            server.guest().open(), Origin="https://set.example.org"
        ) as socket:
            assert socket.first_view["status"] == "waiting"


def test_runserver_has_sockets_and_static_files(tmp_path):
    manage = Path(__file__).parents[2] / "manage.py"
    with Server(
        tmp_path, command=lambda port: [sys.executable, manage, "runserver", str(port)]
    ) as server:
        ada = server.guest()
        with ada.socket(ada.deal()) as socket:
            assert socket.send("claim", cards=A_SET)["outcome"] == "ok"
        assert server.http.get("/static/dev/js/game.js").status_code == 200


def test_adduser_gives_tokens_beside_a_running_server(server):
    lines = [line.split() for line in server.run("adduser", "ada", "Zoë", "--token").splitlines()]
    assert [name for name, _ in lines] == ["ada", "Zoë"]
    for name, token in lines:
        caller = Caller(server.http, token)
        assert caller.get("me/").json()["username"] == name
        assert caller.view(caller.open(rated=True))["rated"]


def test_addusers_link_sets_a_password_once(server):
    _, link = server.run("adduser", "teacher", "--admin").split()
    with httpx.Client(follow_redirects=True, trust_env=False) as browser:
        form = browser.get(link)
        passwords = {"password1": "three squiggles", "password2": "three squiggles"}
        browser.post(
            form.url, data=passwords, headers={"X-CSRFToken": browser.cookies["csrftoken"]}
        )
        assert "Site administration" in browser.get(f"{server.url}/admin/").text
    assert "has been used" in httpx.get(link, follow_redirects=True, trust_env=False).text


def test_adduser_makes_all_or_none(tmp_path):
    skip_migrating(tmp_path)
    assert "taken" in only_line(tercet(tmp_path, "adduser", "ada", "bob", "ADA"))
    assert tercet(tmp_path, "adduser", "ada", "bob").returncode == 0


def test_commands_that_start_together_on_a_new_site_take_turns(new_server):
    site = new_server(first_start=True)
    with ThreadPoolExecutor() as pool:
        printed = list(pool.map(lambda name: site.run("adduser", name), ["a", "b", "c"]))
    assert [line.split()[0] for line in printed] == ["a", "b", "c"]
