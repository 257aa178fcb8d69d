"""This machine's own names and addresses, read from its interfaces."""

import ipaddress
import socket

import ifaddr

# Containers, virtual machines and VPNs: a phone on the same Wi-Fi cannot reach these.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "virtual", "tun", "wg", "tailscale")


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
    """The address that others on the local network are most likely to reach."""
    candidates = [
        (any(word in adapter.nice_name.lower() for word in _VIRTUAL), address.is_link_local, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (address := ipaddress.ip_address(ip.ip)).is_loopback
    ]
    return min(candidates, key=lambda candidate: candidate[:2])[2] if candidates else None
