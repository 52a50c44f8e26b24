"""`kamchatka gateway`: REST and the app alone."""

from pathlib import Path
from typing import Annotated

from kamchatka.cli.options import flag, with_flag_groups
from kamchatka.cli.service_flags import (
    HTTPS_PORT,
    GatewayFlags,
    HttpsPort,
    ServerFlags,
    SharedFlags,
)
from kamchatka.hosting import network
from kamchatka.hosting.failure import Failure
from kamchatka.hosting.local_https.files import Files


@with_flag_groups
def gateway(
    flags: GatewayFlags,
    shared: SharedFlags,
    server: Annotated[
        str, flag("server", "ADDRESS", "The gRPC server: HOST:PORT or unix:FILE.")
    ] = f"{ServerFlags.grpc_host}:{ServerFlags.grpc_port}",
    server_ca: Annotated[
        Path | None,
        flag("server-ca", "FILE", "Reach the server over TLS, trusting this certificate."),
    ] = None,
    https_dir: Annotated[
        Path | None,
        flag("https-dir", "FOLDER", "Also serve HTTPS, from the folder that `serve` keeps for it."),
    ] = None,
    https_port: HttpsPort = HTTPS_PORT,
    proxy_hint: Annotated[
        bool, flag("proxy-hint", None, "Say which flags a tunnel on this machine calls for.")
    ] = False,
) -> None:
    """Run the REST gateway and the app alone, in front of a server."""
    from kamchatka.gateway.process import run
    from kamchatka.gateway.settings import PACKAGED_APP, LocalHttps, Settings

    network.check_ports(
        {
            "--port": (flags.host, flags.port),
            "--https-port": (flags.host, https_port if https_dir else None),
            "--gateway-metrics-port": (shared.metrics_host, flags.gateway_metrics_port),
        }
    )
    network.check_certificate(shared.tls_cert, shared.tls_key)
    network.check_readable(server_ca)
    if flags.app_dir and not (flags.app_dir / "index.html").is_file():
        raise Failure(f"{flags.app_dir} has no index.html. Give --app-dir a build of the app.")
    local_https = None
    if https_dir:
        files = Files(https_dir)
        network.check_certificate(files.leaf, files.leaf)
        local_https = LocalHttps(
            port=https_port, root=files.root, leaf=files.leaf, offer=files.offer
        )
    run(
        Settings(
            host=flags.host,
            port=flags.port,
            server=server,
            server_ca=server_ca,
            gateway_secret=network.clean_secret(shared.gateway_secret),
            tls_cert=shared.tls_cert,
            tls_key=shared.tls_key,
            local_https=local_https,
            proxy_hint=proxy_hint,
            cors_origins=network.clean_cors_origins(flags.cors_origin),
            trusted_proxies=network.clean_proxies(flags.trusted_proxy),
            app_dir=flags.app_dir or PACKAGED_APP,
            metrics_host=shared.metrics_host,
            metrics_port=flags.gateway_metrics_port,
        )
    )
