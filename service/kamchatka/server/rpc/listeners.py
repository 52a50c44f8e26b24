"""The ports that a server opens, with one clear line for each way that can fail."""

import errno
import socket
import ssl

import grpc
from prometheus_client import start_http_server

from kamchatka.server.settings import Settings, StartError

_OPTIONS = (
    # Otherwise a second server shares the port silently.
    ("grpc.so_reuseport", 0),
    # Pings hold a stream open through a day's wait for a turn, and find the clients that are gone.
    ("grpc.keepalive_time_ms", 15_000),
    ("grpc.keepalive_timeout_ms", 15_000),
    # This is the one that ends the wait for a ping's answer. Its default is a minute.
    ("grpc.http2.ping_timeout_ms", 15_000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.max_pings_without_data", 0),
    # Clients may ping as often as they like.
    ("grpc.http2.min_ping_interval_without_data_ms", 1000),
    ("grpc.http2.max_ping_strikes", 0),
    # By default gRPC cancels calls at random once 1,000 wait, as when all streams reconnect.
    ("grpc.server.max_pending_requests", 20_000),
    ("grpc.server.max_pending_requests_hard_limit", 30_000),
    ("grpc.enable_channelz", 0),
)


def listen(settings: Settings) -> grpc.aio.Server:
    """A server that is bound and not yet started."""
    host, port = settings.grpc_host.strip("[]"), settings.grpc_port
    credentials = _credentials(settings)
    _check_free(host, port, "--grpc-port")
    server = grpc.aio.server(options=_OPTIONS)
    address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    try:
        if credentials:
            server.add_secure_port(address, credentials)
        else:
            server.add_insecure_port(address)
        if settings.socket:
            address = f"unix:{settings.socket}"
            server.add_insecure_port(address)
    except RuntimeError as error:
        raise StartError(f"Cannot listen for gRPC on {address}.") from error
    if settings.metrics_port:
        _check_free(settings.metrics_host, settings.metrics_port, "--metrics-port")
        start_http_server(settings.metrics_port, settings.metrics_host)
    return server


def _check_free(host: str, port: int, flag: str) -> None:
    """gRPC would not say why it cannot bind, and would print lines of its own."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        socket.create_server(address, family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartError(
                f"Port {port} is in use. Stop what listens there, or choose another with {flag}."
            ) from error
        raise StartError(f"Cannot listen on {host}:{port}: {error.strerror}.") from error


def _credentials(settings: Settings) -> grpc.ServerCredentials | None:
    cert, key = settings.tls_cert, settings.tls_key
    if not cert and not key:
        return None
    if not cert or not key:
        raise StartError("TLS needs both --tls-cert and --tls-key.")
    try:
        pair = key.read_bytes(), cert.read_bytes()
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(cert, key, password="")
    except ssl.SSLError as error:
        raise StartError(
            f"{cert} and {key} are not a PEM certificate and its key without a password."
        ) from error
    except OSError as error:
        raise StartError(f"Cannot read {error.filename}: {error.strerror}.") from error
    return grpc.ssl_server_credentials([pair])
