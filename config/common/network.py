"""This machine's own names and addresses, read from its interfaces."""

import ipaddress
import platform
import socket
from pathlib import Path

import ifaddr

# Containers, virtual machines and VPNs: a phone on the same Wi-Fi cannot reach these.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "virtual", "tun", "wg", "tailscale")
# The files by which Docker and Podman mark a container, and the networks that they make for one.
_CONTAINER_MARKERS = ("/.dockerenv", "/run/.containerenv")
_CONTAINER_NETWORKS = [
    ipaddress.ip_network(network)
    for network in ("172.16.0.0/12", "192.168.65.0/24", "10.88.0.0/15", "10.0.2.0/24")
]

# Patterns for ALLOWED_HOSTS. A laptop's address changes, and WSL and containers cannot see it.
# Browsers never look up a host that ends in a number, so these are no use for DNS rebinding.
ANY_IPV4_ADDRESS = [f".{last_part}" for last_part in range(256)]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def url_host(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def own_hosts() -> list[str]:
    """Every way in which a browser may name this machine."""
    name = socket.gethostname().lower()
    addresses = [
        url_host(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
    return [".localhost", "127.0.0.1", "[::1]", "0.0.0.0", name, f"{name}.local", *addresses]  # noqa: S104


def lan_address() -> str | None:
    """The address that others on the local network are most likely to reach, if one is known."""
    if _is_behind_wsl_nat():
        return None
    in_container = any(marker.exists() for marker in map(Path, _CONTAINER_MARKERS))
    candidates = [
        (any(word in adapter.nice_name.lower() for word in _VIRTUAL), address.is_link_local, ip.ip)
        for adapter in ifaddr.get_adapters()
        # WSL gives `lo` the address of its DNS tunnel, which does not look like loopback.
        if adapter.name != "lo"
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (address := ipaddress.ip_address(ip.ip)).is_loopback
        if not (in_container and any(address in network for network in _CONTAINER_NETWORKS))
    ]
    return min(candidates, key=lambda candidate: candidate[:2])[2] if candidates else None


def _is_behind_wsl_nat() -> bool:
    """WSL 2 shares the addresses of Windows only in mirrored mode, which adds `loopback0`."""
    is_wsl2 = "microsoft-standard" in platform.release()
    return is_wsl2 and "loopback0" not in [name for _, name in socket.if_nameindex()]
