"""`kamchatka server`: the gRPC server alone."""

from pathlib import Path
from typing import Annotated

from kamchatka.cli import options
from kamchatka.hosting import network
from kamchatka.hosting.embedded_redis import reach_redis
from kamchatka.hosting.failure import Failure


def server(
    grpc_host: options.GrpcHost = options.DEFAULT_GRPC_HOST,
    grpc_port: options.GrpcPort = options.DEFAULT_GRPC_PORT,
    grpc_socket: Annotated[
        Path | None,
        options.flag("grpc-socket", "FILE", "Also listen on this Unix socket, without TLS."),
    ] = None,
    data_dir: options.DataDir = None,
    redis_url: options.RedisUrl = None,
    public_url: options.PublicUrl = None,
    tls_cert: options.TlsCert = None,
    tls_key: options.TlsKey = None,
    no_rate_limits: options.NoRateLimits = False,
    gateway_secret: options.GatewaySecret = "",
    push_service: options.PushServices = None,
    push_contact: options.PushContact = "",
    bot_workers: options.BotWorkers = None,
    metrics_host: options.MetricsHost = "127.0.0.1",
    metrics_port: options.MetricsPort = None,
    log_level: options.LogLevel = options.Level.INFO,
) -> None:
    """Run the gRPC server alone. Any number of them may share one Redis."""
    from kamchatka.server.process import run
    from kamchatka.server.settings import PUSH_SERVICES, Settings, StartError

    network.check_ports(
        {"--grpc-port": (grpc_host, grpc_port), "--metrics-port": (metrics_host, metrics_port)}
    )
    network.check_certificate(tls_cert, tls_key)
    public_url = network.public_url_for(
        public_url, options.DEFAULT_HOST, options.DEFAULT_PORT, tls=bool(tls_cert)
    )
    with reach_redis(redis_url, data_dir) as url:
        settings = Settings(
            redis_url=url,
            grpc_host=grpc_host,
            grpc_port=grpc_port,
            socket=grpc_socket,
            public_url=public_url,
            tls_cert=tls_cert,
            tls_key=tls_key,
            rate_limits=not no_rate_limits,
            gateway_secret=network.clean_secret(gateway_secret),
            push_services=tuple(network.split_list(push_service)) or PUSH_SERVICES,
            push_contact=push_contact,
            bot_workers=bot_workers or Settings.bot_workers,
            metrics_host=metrics_host,
            metrics_port=metrics_port,
            log_level=log_level.value,
        )
        try:
            run(settings)
        except StartError as error:
            raise Failure(error) from error
