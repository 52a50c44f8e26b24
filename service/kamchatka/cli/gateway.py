"""`kamchatka gateway`: REST and the app alone."""

from pathlib import Path
from typing import Annotated

from kamchatka.cli import options
from kamchatka.hosting import network
from kamchatka.hosting.failure import Failure


def gateway(
    host: options.Host = options.DEFAULT_HOST,
    port: options.Port = options.DEFAULT_PORT,
    server: Annotated[
        str, options.flag("server", "ADDRESS", "The gRPC server: HOST:PORT or unix:FILE.")
    ] = f"{options.DEFAULT_GRPC_HOST}:{options.DEFAULT_GRPC_PORT}",
    server_ca: Annotated[
        Path | None,
        options.flag("server-ca", "FILE", "Reach the server over TLS, trusting this certificate."),
    ] = None,
    gateway_secret: options.GatewaySecret = "",
    tls_cert: options.TlsCert = None,
    tls_key: options.TlsKey = None,
    cors_origin: options.CorsOrigins = None,
    trusted_proxy: options.TrustedProxies = None,
    app_dir: options.AppDir = None,
    metrics_host: options.MetricsHost = "127.0.0.1",
    gateway_metrics_port: options.GatewayMetricsPort = None,
) -> None:
    """Run the REST gateway and the app alone, in front of a server."""
    from kamchatka.gateway.process import run
    from kamchatka.gateway.settings import PACKAGED_APP, Settings

    network.check_ports(
        {"--port": (host, port), "--gateway-metrics-port": (metrics_host, gateway_metrics_port)}
    )
    network.check_certificate(tls_cert, tls_key)
    network.check_readable(server_ca)
    if app_dir and not (app_dir / "index.html").is_file():
        raise Failure(f"{app_dir} has no index.html. Give --app-dir a build of the app.")
    run(
        Settings(
            host=host,
            port=port,
            server=server,
            server_ca=server_ca,
            gateway_secret=network.clean_secret(gateway_secret),
            tls_cert=tls_cert,
            tls_key=tls_key,
            cors_origins=network.clean_cors_origins(cors_origin),
            trusted_proxies=network.clean_proxies(trusted_proxy),
            app_dir=app_dir or PACKAGED_APP,
            metrics_host=metrics_host,
            metrics_port=gateway_metrics_port,
        )
    )
