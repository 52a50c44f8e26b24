"""`kamchatka serve`: Redis, the server and the gateway under one supervisor."""

import http.client
import os
import secrets
import signal
import socket
import ssl
import sys
from collections.abc import Callable, Mapping
from contextlib import closing, nullcontext
from pathlib import Path

from kamchatka.cli import options
from kamchatka.hosting import network
from kamchatka.hosting.banner import banner
from kamchatka.hosting.data_folder import DataFolder
from kamchatka.hosting.embedded_redis import start_redis
from kamchatka.hosting.supervisor import Part, Supervisor

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def serve(
    host: options.Host = options.DEFAULT_HOST,
    port: options.Port = options.DEFAULT_PORT,
    grpc_host: options.GrpcHost = options.DEFAULT_GRPC_HOST,
    grpc_port: options.GrpcPort = options.DEFAULT_GRPC_PORT,
    data_dir: options.DataDir = None,
    redis_url: options.RedisUrl = None,
    public_url: options.PublicUrl = None,
    tls_cert: options.TlsCert = None,
    tls_key: options.TlsKey = None,
    no_rate_limits: options.NoRateLimits = False,
    cors_origin: options.CorsOrigins = None,
    trusted_proxy: options.TrustedProxies = None,
    gateway_secret: options.GatewaySecret = "",
    push_service: options.PushServices = None,
    push_contact: options.PushContact = "",
    app_dir: options.AppDir = None,
    bot_workers: options.BotWorkers = None,
    metrics_host: options.MetricsHost = "127.0.0.1",
    metrics_port: options.MetricsPort = None,
    gateway_metrics_port: options.GatewayMetricsPort = None,
    log_level: options.LogLevel = options.Level.WARNING,
) -> None:
    """Run everything: Redis, the server, and the gateway with the app."""
    network.check_certificate(tls_cert, tls_key)
    url = network.public_url_for(public_url, host, port, tls=bool(tls_cert))
    shared = {
        "tls-cert": tls_cert,
        "tls-key": tls_key,
        "metrics-host": metrics_host,
        "gateway-secret": network.clean_secret(gateway_secret) or secrets.token_hex(32),
    }
    server_flags = shared | {
        "grpc-host": grpc_host,
        "grpc-port": grpc_port,
        "public-url": url,
        "no-rate-limits": no_rate_limits,
        "push-service": " ".join(push_service or ()),
        "push-contact": push_contact,
        "bot-workers": bot_workers,
        "metrics-port": metrics_port,
        "log-level": log_level,
    }
    gateway_flags = shared | {
        "host": host,
        "port": port,
        "cors-origin": " ".join(network.clean_cors_origins(cors_origin)),
        "trusted-proxy": " ".join(network.clean_proxies(trusted_proxy)),
        "app-dir": app_dir,
        "gateway-metrics-port": gateway_metrics_port,
    }
    for number in STOP_SIGNALS:
        # Under nohup a hang-up stays ignored.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)

    # With an outside Redis there is nothing to keep, and several `serve` may run side by side.
    with (
        DataFolder.temporary() if redis_url else nullcontext(DataFolder(data_dir)) as folder,
        folder.claim() as lock,
        Supervisor(lock) as supervisor,
    ):
        network.check_ports(
            {
                "--port": (host, port),
                "--grpc-port": (grpc_host, grpc_port),
                "--metrics-port": (metrics_host, metrics_port),
                "--gateway-metrics-port": (metrics_host, gateway_metrics_port),
            }
        )
        link = folder.socket("server")
        server_flags["redis-url"] = redis_url or start_redis(folder, supervisor)
        server_flags["grpc-socket"], gateway_flags["server"] = link, f"unix:{link}"
        supervisor.start(
            _part("server", server_flags, lambda: _listens(link)),
            _part("gateway", gateway_flags, lambda: _is_ready(host, port, bool(tls_cert))),
        )
        facts = {
            "REST API": f"{url}/docs",
            "gRPC": network.join_host_port(grpc_host, grpc_port) + (" (TLS)" if tls_cert else ""),
            "Games": "in the Redis of --redis-url" if redis_url else str(folder.path),
        }
        guessed = not public_url and host in network.EVERY_INTERFACE
        others = network.local_addresses()[1:3] if guessed else []
        print(banner(url, port, others, facts), flush=True)
        supervisor.keep_running()


def _stop(_number: int, _frame: object) -> None:
    # A second Ctrl-C must not interrupt the stopping of the parts.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise SystemExit(0)


def _part(command: str, flags: Mapping[str, object], is_ready: Callable[[], bool]) -> Part:
    """The flags go as variables, which other users of the machine cannot read."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("KAMCHATKA_")}
    env |= {options.variable(name): str(value) for name, value in flags.items() if value}
    program = [sys.executable, "-P", "-m", "kamchatka.cli", command]
    return Part(f"the {command}", program, is_ready, env)


def _listens(path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(path)) == 0


def _is_ready(host: str, port: int, tls: bool) -> bool:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    connection = http.client.HTTPConnection(host, port, timeout=5)
    if tls:
        # The certificate names the public host, and this asks our own process for no secret.
        anyone = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        anyone.check_hostname, anyone.verify_mode = False, ssl.CERT_NONE
        connection = http.client.HTTPSConnection(host, port, timeout=5, context=anyone)
    try:
        with closing(connection):
            connection.request("GET", "/readyz")
            return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
