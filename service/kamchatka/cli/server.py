"""`kamchatka server`: the gRPC server alone."""

from functools import partial
from pathlib import Path
from typing import Annotated

from kamchatka.cli.options import flag, with_flag_groups
from kamchatka.cli.service_flags import GatewayFlags, Level, LogLevel, ServerFlags, SharedFlags
from kamchatka.hosting import network
from kamchatka.hosting.embedded_redis import reach_redis
from kamchatka.hosting.failure import Failure
from kamchatka.hosting.leftovers import remove_leftovers


@with_flag_groups
def server(
    flags: ServerFlags,
    shared: SharedFlags,
    grpc_socket: Annotated[
        Path | None, flag("grpc-socket", "FILE", "Also listen on this Unix socket, without TLS.")
    ] = None,
    log_level: LogLevel = Level.INFO,
) -> None:
    """Run the gRPC server alone. Any number of them may share one Redis."""
    from kamchatka.server.process import run
    from kamchatka.server.settings import PUSH_SERVICES, Settings, StartError

    network.check_ports(
        {
            "--grpc-port": (flags.grpc_host, flags.grpc_port),
            "--metrics-port": (shared.metrics_host, flags.metrics_port),
        }
    )
    network.check_certificate(shared.tls_cert, shared.tls_key)
    public_url = network.public_url_for(
        flags.public_url, GatewayFlags.host, GatewayFlags.port, tls=bool(shared.tls_cert)
    )
    with reach_redis(flags.redis_url, flags.data_dir) as url:
        settings = Settings(
            redis_url=url,
            grpc_host=flags.grpc_host,
            grpc_port=flags.grpc_port,
            socket=grpc_socket,
            public_url=public_url,
            current_url=network.current_url,
            tls_cert=shared.tls_cert,
            tls_key=shared.tls_key,
            rate_limits=not flags.no_rate_limits,
            members_only=flags.members_only,
            gateway_secret=network.clean_secret(shared.gateway_secret),
            push_services=tuple(network.split_list(flags.push_service)) or PUSH_SERVICES,
            push_contact=flags.push_contact,
            bot_workers=flags.bot_workers or Settings.bot_workers,
            archive=not flags.no_archive,
            remove_leftovers=partial(remove_leftovers, flags.data_dir, url),
            metrics_host=shared.metrics_host,
            metrics_port=flags.metrics_port,
            log_level=log_level.value,
        )
        try:
            run(settings)
        except StartError as error:
            raise Failure(error) from error
