"""`kamchatka serve`: Redis, the server and the gateway under one supervisor."""

import os
import secrets
import sys
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import asdict

from kamchatka.cli.options import variable, with_flag_groups
from kamchatka.cli.service_flags import GatewayFlags, Level, LogLevel, ServerFlags, SharedFlags
from kamchatka.hosting import network
from kamchatka.hosting.banner import banner
from kamchatka.hosting.data_folder import DataFolder
from kamchatka.hosting.embedded_redis import start_redis
from kamchatka.hosting.readiness import gateway_is_ready, server_listens
from kamchatka.hosting.supervisor import Part, Supervisor, exit_on_stop_signals


@with_flag_groups
def serve(
    gateway: GatewayFlags,
    server: ServerFlags,
    shared: SharedFlags,
    log_level: LogLevel = Level.WARNING,
) -> None:
    """Run everything: Redis, the server, and the gateway with the app."""
    host, port, tls = gateway.host, gateway.port, bool(shared.tls_cert)
    network.check_certificate(shared.tls_cert, shared.tls_key)
    url = network.public_url_for(server.public_url, host, port, tls=tls)
    secret = network.clean_secret(shared.gateway_secret) or secrets.token_hex(32)
    for_both = asdict(shared) | {"gateway_secret": secret}
    for_server = asdict(server) | for_both | {"public_url": url, "log_level": log_level}
    for_gateway = asdict(gateway) | for_both
    for_gateway["cors_origin"] = network.clean_cors_origins(gateway.cors_origin)
    for_gateway["trusted_proxy"] = network.clean_proxies(gateway.trusted_proxy)
    exit_on_stop_signals()

    # With an outside Redis there is nothing to keep, and several `serve` may run side by side.
    outside = server.redis_url
    with (
        DataFolder.temporary() if outside else nullcontext(DataFolder(server.data_dir)) as folder,
        folder.claim() as lock,
        Supervisor(lock) as supervisor,
    ):
        network.check_ports(
            {
                "--port": (host, port),
                "--grpc-port": (server.grpc_host, server.grpc_port),
                "--metrics-port": (shared.metrics_host, server.metrics_port),
                "--gateway-metrics-port": (shared.metrics_host, gateway.gateway_metrics_port),
            }
        )
        link = folder.socket("server")
        for_server["redis_url"] = outside or start_redis(folder, supervisor)
        for_server["grpc_socket"], for_gateway["server"] = link, f"unix:{link}"
        supervisor.start(
            _part("server", for_server, lambda: server_listens(link)),
            _part("gateway", for_gateway, lambda: gateway_is_ready(host, port, tls)),
        )
        grpc = network.join_host_port(server.grpc_host, server.grpc_port)
        facts = {
            "REST API": f"{url}/docs",
            "gRPC": f"{grpc} (TLS)" if tls else grpc,
            "Games": "in the Redis of --redis-url" if outside else str(folder.path),
        }
        guessed = not server.public_url and host in network.EVERY_INTERFACE
        others = network.local_addresses()[1:3] if guessed else []
        print(banner(url, port, others, facts), flush=True)
        supervisor.keep_running()


def _part(command: str, flags: Mapping[str, object], is_ready: Callable[[], bool]) -> Part:
    """The flags go as variables, which other users of the machine cannot read."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("KAMCHATKA_")}
    env |= {
        variable(name): " ".join(value) if isinstance(value, list | tuple) else str(value)
        for name, value in flags.items()
        if value
    }
    program = [sys.executable, "-P", "-m", "kamchatka.cli", command]
    return Part(f"the {command}", program, is_ready, env, has_pulse=True)
