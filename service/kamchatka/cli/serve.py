"""`kamchatka serve`: Redis, the server and the gateway under one supervisor."""

import os
import secrets
import shlex
import sys
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing, nullcontext
from dataclasses import asdict
from typing import Annotated

from kamchatka.cli.options import flag, variable, with_flag_groups
from kamchatka.cli.service_flags import (
    HTTPS_PORT,
    GatewayFlags,
    HttpsPort,
    Level,
    LogLevel,
    ServerFlags,
    SharedFlags,
)
from kamchatka.hosting import network
from kamchatka.hosting.banner import banner
from kamchatka.hosting.data_folder import DataFolder
from kamchatka.hosting.embedded_redis import start_redis
from kamchatka.hosting.failure import Failure
from kamchatka.hosting.local_https.files import Files
from kamchatka.hosting.local_https.site import Site
from kamchatka.hosting.readiness import gateway_is_ready, server_listens
from kamchatka.hosting.supervisor import Part, Supervisor, exit_on_stop_signals
from kamchatka.hosting.whereabouts import Whereabouts


@with_flag_groups
def serve(
    gateway: GatewayFlags,
    server: ServerFlags,
    shared: SharedFlags,
    local_https: Annotated[
        bool,
        flag("local-https", None, "Also serve HTTPS, under an authority of this machine's own."),
    ] = False,
    https_port: HttpsPort = HTTPS_PORT,
    log_level: LogLevel = Level.WARNING,
) -> None:
    """Run everything: Redis, the server, and the gateway with the app."""
    host, port, tls = gateway.host, gateway.port, bool(shared.tls_cert)
    if local_https and tls:
        raise Failure("--local-https makes its own certificate. Give it or --tls-cert, not both.")
    network.check_certificate(shared.tls_cert, shared.tls_key)
    url = network.public_url_for(server.public_url, host, port, tls=tls)
    secret = network.clean_secret(shared.gateway_secret) or secrets.token_hex(32)
    for_both = asdict(shared) | {"gateway_secret": secret}
    for_server = asdict(server) | for_both | {"public_url": url, "log_level": log_level}
    for_gateway = asdict(gateway) | for_both
    for_gateway["cors_origin"] = network.clean_cors_origins(gateway.cors_origin)
    for_gateway["trusted_proxy"] = network.clean_proxies(gateway.trusted_proxy)
    for_gateway["proxy_hint"] = not server.public_url
    exit_on_stop_signals()

    # With nothing to keep, several `serve` may run side by side.
    outside = server.redis_url
    keeps = local_https or not outside
    with (
        nullcontext(DataFolder(server.data_dir)) if keeps else DataFolder.temporary() as folder,
        folder.claim() as lock,
        Supervisor(lock) as supervisor,
        ExitStack() as stack,
    ):
        network.check_ports(
            {
                "--port": (host, port),
                "--https-port": (host, https_port if local_https else None),
                "--grpc-port": (server.grpc_host, server.grpc_port),
                "--metrics-port": (shared.metrics_host, server.metrics_port),
                "--gateway-metrics-port": (shared.metrics_host, gateway.gateway_metrics_port),
            }
        )
        site = None
        if local_https:
            site = stack.enter_context(closing(Site(Files.in_data_folder(folder.path), https_port)))
            for_gateway |= {"https_dir": site.files.folder, "https_port": https_port}
        where = Whereabouts(url, host, site)
        link = folder.socket("server")
        for_server["redis_url"] = outside or start_redis(folder, supervisor)
        for_server["grpc_socket"], for_gateway["server"] = link, f"unix:{link}"
        supervisor.start(
            _part("server", for_server, lambda: server_listens(link)),
            _part("gateway", for_gateway, lambda: gateway_is_ready(host, port, tls)),
        )
        grpc = network.join_host_port(server.grpc_host, server.grpc_port)
        guessed = not server.public_url and host in network.EVERY_INTERFACE

        def show(news: str = "") -> None:
            facts = {
                "REST API": f"{where.url}/docs",
                "gRPC": f"{grpc} (TLS)" if tls else grpc,
                "Games": "in the Redis of --redis-url" if outside else str(folder.path),
            }
            if server.members_only:
                facts["Members"] = f"only. To join as an admin: {_invite_command(server)}"
            others = network.local_addresses()[1:3] if guessed else []
            print(news + banner(where, port, others, facts), flush=True)

        show()
        stack.enter_context(where.followed(lambda: show("This machine's address has changed.\n")))
        supervisor.keep_running()


def _invite_command(server: ServerFlags) -> str:
    """`kamchatka` need not be on PATH, and a Redis URL may hold a password."""
    where = ["--data-dir", str(server.data_dir)] if server.data_dir else []
    command = [sys.executable, "-m", "kamchatka.cli", "admin", "invite", "--admin"]
    return shlex.join(command + (["--redis-url", "URL"] if server.redis_url else where))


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
