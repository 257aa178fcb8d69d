"""The address in invitations, and the addresses that the site answers to."""

import platform
import socket
from pathlib import Path

import ifaddr
import pytest

from accounts.models import User
from config.common.address import invitation_address, remember_address, site_address
from config.common.network import ANY_IPV4_ADDRESS, lan_address
from config.common.templatetags.formats import breakable
from tests.support.server import Server, tercet

LINUX, WSL = "6.1.0-18-amd64", "5.15.167.4-microsoft-standard-WSL2"


@pytest.fixture
def machine(monkeypatch):
    """Makes the system describe another machine, whose adapters have the given addresses."""
    exists = Path.exists

    def become(kernel=LINUX, marker=None, **addresses):
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
            for name, address in addresses.items()
            if address
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(socket, "if_nameindex", lambda: list(enumerate(addresses)))
        monkeypatch.setattr(platform, "release", lambda: kernel)
        markers = {"/.dockerenv": False, "/run/.containerenv": False, marker: True}
        monkeypatch.setattr(Path, "exists", lambda path: markers.get(str(path), exists(path)))

    return become


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        ({"docker0": "172.17.0.1", "wlan0": "192.168.1.20"}, "192.168.1.20"),
        ({"wlan0": "172.20.10.2"}, "172.20.10.2"),
        ({"kernel": WSL, "lo": "10.255.255.254", "eth0": "172.30.98.229"}, None),
        ({"kernel": WSL, "eth0": "192.168.140.7"}, None),
        (
            {"kernel": WSL, "lo": "10.255.255.254", "loopback0": None, "eth1": "10.1.2.3"},
            "10.1.2.3",
        ),
        ({"marker": "/.dockerenv", "eth0": "172.17.0.2"}, None),
        ({"marker": "/run/.containerenv", "eth0": "10.88.0.4"}, None),
        ({"marker": "/.dockerenv", "docker0": "172.17.0.1", "eth0": "10.1.2.3"}, "10.1.2.3"),
    ],
    ids=["laptop", "hotspot", "wsl", "wsl-192", "wsl-mirrored", "docker", "podman", "host-network"],
)
def test_only_an_address_that_others_can_reach_is_offered(machine, system, expected):
    machine(**system)
    assert lan_address() == expected


@pytest.mark.parametrize("listening_at", ["http://0.0.0.0:8000", "http://[::]:8000"])
def test_links_follow_a_laptop_from_network_to_network(
    machine, rf, settings, tmp_path, monkeypatch, listening_at
):
    settings.DATA_DIR = tmp_path
    monkeypatch.setenv("TERCET_SERVING_AT", "")  # So that it is put back afterwards.
    request = rf.get("/", HTTP_HOST="localhost:8000")
    machine()
    remember_address(listening_at)
    assert invitation_address(request) == "http://localhost:8000"
    assert site_address() == "http://127.0.0.1:8000"
    for address in ("192.168.1.20", "10.1.2.3"):
        machine(wlan0=address)
        assert invitation_address(request) == site_address() == f"http://{address}:8000"


@pytest.mark.processes
def test_the_site_answers_at_an_address_that_it_cannot_see_but_at_no_strange_name(tmp_path):
    with Server(tmp_path) as server:
        game, lan = server.guest().open(), "192.168.77.20:8080"
        page = server.http.get(f"/games/{game}/", headers={"Host": lan})
        assert f'value="http://{lan}/games/{game}/"' in page.text
        for name in ("example.org", "192.168.77.20.example.org", "example.org1"):
            assert server.http.get("/", headers={"Host": name}).status_code == 400


@pytest.mark.processes
@pytest.mark.parametrize(
    "setting", [{"TERCET_URL": "http://set.example.org"}, {"TERCET_EMAIL_URL": "smtp://127.0.0.1"}]
)
def test_a_public_or_mailing_site_answers_at_its_own_addresses_only(tmp_path, setting):
    code = "from django.test import Client; print(Client().get('/', HTTP_HOST='192.168.77.20'))"
    assert "status_code=400" in tercet(tmp_path, "shell", "-c", code, **setting).stdout


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ("http://192.0.2.7/", "/"),
        ("//192.0.2.7/", "/"),
        ("http://testserver/lobby/", "http://testserver/lobby/"),
        ("/lobby/", "/lobby/"),
    ],
)
def test_a_login_leads_to_no_other_address(db, client, settings, wanted, expected):
    settings.ALLOWED_HOSTS = ["testserver", *ANY_IPV4_ADDRESS]
    User.objects.create_user("ada", password="correct horse")
    form = {"login": "ada", "password": "correct horse", "next": wanted}
    assert client.post("/accounts/login/", form).url == expected


def test_an_address_wraps_at_its_dots_and_slashes_and_stays_text():
    assert breakable("https://set.example/<b>") == "https://set<wbr>.example<wbr>/&lt;b&gt;"
    assert breakable("192.168.0.5:8000/card/") == "192.168.0.5:8000<wbr>/card/"
