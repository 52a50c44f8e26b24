"""Ports, certificates and addresses, checked before anything is started."""

import errno
import ipaddress
import socket
import ssl
import time
from functools import lru_cache
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from kamchatka.hosting.failure import Failure

EVERY_INTERFACE = ("0.0.0.0", "::")
# Containers, virtual machines and VPNs: addresses that a phone on the Wi-Fi cannot reach.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "lxc", "lxd", "cni")
_TUNNELS = ("podman", "tun", "utun", "tap", "wg", "tailscale", "zt")
_HOME_NETWORKS = [ipaddress.ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8")]


def join_host_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def check_ports(wanted: dict[str, tuple[str, int | None]]) -> None:
    """`wanted` has the host and port of each flag."""
    flag_of_port: dict[int, str] = {}
    for flag, (host, port) in wanted.items():
        if port is not None:
            if flag_of_port.setdefault(port, flag) != flag:
                raise Failure(f"{flag_of_port[port]} and {flag} are both {port}. Change one.")
            for one in EVERY_INTERFACE if host == "::" else [host]:
                _check_free(one, port, flag)


def _check_free(host: str, port: int, flag: str) -> None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.socket(family) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"port {port} is in use. Stop what is using it, or give another {flag}."
        elif error.errno == errno.EACCES:
            cause = f"port {port} needs more rights than you have. Give a {flag} above 1023."
        else:
            cause = f"cannot listen on {host}: {error.strerror}. Give an address of this machine."
        raise Failure(cause) from error


def check_certificate(cert: Path | None, key: Path | None) -> None:
    if cert is None and key is None:
        return
    if cert is None or key is None:
        raise Failure("--tls-cert and --tls-key go together. Give both or neither.")
    check_readable(cert)
    check_readable(key)
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(cert, key, password="")
    except ssl.SSLError as error:
        raise Failure(
            f"{cert} and {key} are not a PEM certificate and its own unencrypted key."
        ) from error


def check_readable(path: Path | None) -> None:
    try:
        if path:
            path.read_bytes()
    except OSError as error:
        raise Failure(f"cannot read {path}: {error.strerror}.") from error


def clean_origin(url: str, flag: str) -> str:
    """`https://games.example.org`, however it was typed."""
    try:
        parts = urlsplit(url.strip())
        usual_port = {"http": 80, "https": 443}[parts.scheme]
        host, port = parts.hostname, parts.port or usual_port
    except (ValueError, KeyError):
        host = None
    if not host or parts.path.strip("/") or parts.query or parts.username or " " in host:
        raise Failure(
            f"{flag} must look like https://games.example.org, with no path; {url!r} does not."
        )
    return f"{parts.scheme}://{join_host_port(host, port)}".removesuffix(f":{usual_port}")


def clean_cors_origins(origins: list[str] | None) -> tuple[str, ...]:
    return tuple(
        origin if origin == "*" else clean_origin(origin, "--cors-origin")
        for origin in split_list(origins)
    )


def clean_proxies(proxies: list[str] | None) -> tuple[str, ...]:
    try:
        return tuple(str(ipaddress.ip_network(one, strict=False)) for one in split_list(proxies))
    except ValueError as error:
        raise Failure(f"--trusted-proxy: {error}. Give one like 10.0.0.0/8.") from error


def clean_secret(secret: str) -> str:
    """It travels as gRPC metadata."""
    if not (secret.strip().isascii() and secret.strip().isprintable()):
        raise Failure("--gateway-secret may hold only printable ASCII.")
    return secret.strip()


def split_list(values: list[str] | None) -> list[str]:
    """A repeatable flag also takes a list with commas."""
    return [item for value in values or () for item in value.replace(",", " ").split()]


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses, likeliest for a phone first. No packet is sent."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name, ipaddress.IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    ranked = sorted(
        (
            name.startswith(_VIRTUAL + _TUNNELS),
            [address not in network for network in _HOME_NETWORKS],
            str(address),
        )
        for name, address in found
        if not (address.is_loopback or address.is_link_local)
    )
    return [address for *_, address in ranked]


def served_addresses(host: str) -> list[str]:
    """Those at which a listener on `host` is reached, likeliest for a phone first."""
    if host in EVERY_INTERFACE:
        return local_addresses() or ["127.0.0.1"]
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_, address in sorted(found)))


def origin(host: str, port: int, tls: bool) -> str:
    return clean_origin(f"{'https' if tls else 'http'}://{join_host_port(host, port)}", "--host")


def public_url_for(given: str | None, host: str, port: int, tls: bool) -> str:
    """Its host may be 0.0.0.0 or ::, which `current_url` fills in each time that it is used."""
    if host.count(":") == 1:
        raise Failure(f"--host takes an address alone, not {host!r}. Give the port with --port.")
    return clean_origin(given, "--public-url") if given else origin(host, port, tls)


def current_url(public_url: str) -> str:
    parts = urlsplit(public_url)
    if parts.hostname not in EVERY_INTERFACE:
        return public_url
    address = _address_in_second(int(time.monotonic()))
    return f"{parts.scheme}://{address}" + (f":{parts.port}" if parts.port else "")


@lru_cache(maxsize=1)
def _address_in_second(_second: int) -> str:
    """Any caller can have the server ask, and a machine may have hundreds of interfaces."""
    return served_addresses("0.0.0.0")[0]
