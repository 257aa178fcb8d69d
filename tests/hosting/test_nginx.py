"""The site in deploy/, on a real nginx, with only its ports and paths changed."""

import json
import ssl
import subprocess
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.cards import first_set
from tests.support.clients import PASSWORD, FormClient, command
from tests.support.server import Server
from tests.support.services import find_program, free_port, is_listening, wait_until

SITE = Path(__file__).parents[2] / "deploy" / "nginx.conf"
_MAIN = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
    scgi_temp_path .; access_log off; include site.conf;
}
"""
_CERTIFY = """
    req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1
    -keyout privkey.pem -out fullchain.pem
"""


@pytest.fixture(scope="module")
def site(need, tmp_path_factory):
    nginx = need(lambda: find_program("nginx", package="nginx-light", folders=["/usr/sbin"]))
    openssl = need(lambda: find_program("openssl", package="openssl"))
    folder, plain, secure = tmp_path_factory.mktemp("nginx"), free_port(), free_port()
    subprocess.run([openssl, *_CERTIFY.split()], cwd=folder, check=True, capture_output=True)
    env = {
        "TERCET_URL": f"https://127.0.0.1:{secure}",
        "TERCET_TRUSTED_PROXIES": "127.0.0.1",
        "TERCET_RATE_LIMITS": "on",
    }
    with Server(folder, env=env) as server:
        text = "".join(line for line in SITE.open() if "[::]" not in line)
        for old, new in {
            "listen 80": f"listen 127.0.0.1:{plain}",
            "listen 443": f"listen 127.0.0.1:{secure}",
            "127.0.0.1:8000": f"127.0.0.1:{server.port}",
            "/etc/letsencrypt/live/set.example.org": str(folder),
            "/var/log/nginx": str(folder),
        }.items():
            text = text.replace(old, new)
        (folder / "site.conf").write_text(text)
        (folder / "nginx.conf").write_text(_MAIN)
        with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
            try:
                wait_until(lambda: is_listening(secure))
                server.public_url, server.plain_port = env["TERCET_URL"], plain
                server.tls = ssl.create_default_context(cafile=folder / "fullchain.pem")
                yield server
            finally:
                process.terminate()


def visitor(site, address="127.0.0.1"):
    return FormClient(
        base_url=site.public_url,
        transport=httpx.HTTPTransport(verify=site.tls, local_address=address),
        headers={"Origin": site.public_url},
        follow_redirects=True,
        trust_env=False,
    )


def test_a_player_sets_a_password_and_plays_over_a_socket(site):
    link = site.run("adduser", "ada").split()[1]
    with visitor(site) as browser:
        home = browser.submit(browser.get(link).url, password1=PASSWORD, password2=PASSWORD)
        assert "max-age" in home.headers["Strict-Transport-Security"]
        page = browser.submit("/games/", ruleset="classic", company="friends").url
        assert {cookie.secure for cookie in browser.cookies.jar} == {True}
        headers = {"Cookie": f"sessionid={browser.cookies['sessionid']}", "Origin": site.public_url}
    address = str(page.copy_with(scheme="wss", path=f"/ws{page.path}"))
    with connect(address, ssl=site.tls, additional_headers=headers, proxy=None) as socket:
        views = (each["game"] for each in map(json.loads, socket) if each["type"] == "update")
        socket.send(json.dumps(command("start")))
        table = next(view["table"] for view in views if view["status"] == "playing")
        socket.send(json.dumps(command("claim", cards=first_set(table))))
        assert next(views)["players"][0]["score"] == 1
    log = (site.folder / "tercet.log").read_text()
    assert ("key/[hidden]" in log, link.split("/")[-2] in log) == (True, False)


def test_each_visitor_has_their_own_limits_and_cannot_choose_an_address(site):
    def export(client, claimed):
        return client.get("/api/v1/games/export/", headers={"X-Forwarded-For": claimed}).status_code

    with visitor(site, "127.0.0.2") as greedy, visitor(site, "127.0.0.3") as other:
        assert [export(greedy, f"192.0.2.{number}") for number in range(31)] == [200] * 30 + [429]
        assert export(other, "127.0.0.2") == 200


def test_plain_http_is_sent_to_https(site):
    for port in (site.plain_port, site.port):
        answer = httpx.get(f"http://127.0.0.1:{port}/lobby/", trust_env=False)
        assert (answer.status_code, answer.headers["Location"][:6]) == (301, "https:")
