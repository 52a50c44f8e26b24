"""The flags of `server` and `gateway` that `serve` takes too, and hands on to them.

A field is named as its flag is, since `serve` hands it on by that name.
"""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from kamchatka.cli.options import DataDir, RedisUrl, flag, port_flag


@dataclass(frozen=True)
class GatewayFlags:
    host: Annotated[
        str, flag("host", "HOST", "Where HTTP listens; 127.0.0.1 for this machine only.")
    ] = "0.0.0.0"
    port: Annotated[int, port_flag("port", "The port of the app and the REST API.")] = 8080
    cors_origin: Annotated[
        list[str] | None,
        flag(
            "cors-origin", "ORIGIN", "A site whose pages may call the REST API, or *. Repeatable."
        ),
    ] = None
    trusted_proxy: Annotated[
        list[str] | None,
        flag("trusted-proxy", "ADDRESS", "Believe X-Forwarded-For from this address or network."),
    ] = None
    app_dir: Annotated[
        Path | None, flag("app-dir", "FOLDER", "Serve this build of the app, not the packaged one.")
    ] = None
    gateway_metrics_port: Annotated[
        int | None,
        port_flag("gateway-metrics-port", "Serve the gateway's Prometheus metrics on this port."),
    ] = None


@dataclass(frozen=True)
class ServerFlags:
    grpc_host: Annotated[
        str, flag("grpc-host", "HOST", "Where gRPC listens; 0.0.0.0 for everyone.")
    ] = "127.0.0.1"
    grpc_port: Annotated[int, port_flag("grpc-port", "The port of the gRPC API.")] = 50051
    data_dir: DataDir = None
    redis_url: RedisUrl = None
    public_url: Annotated[
        str | None,
        flag(
            "public-url", "URL", "What links and QR codes begin with. Default: the local network's."
        ),
    ] = None
    members_only: Annotated[
        bool,
        flag(
            "members-only", None, "Let in only players from before, and those with an invitation."
        ),
    ] = False
    no_rate_limits: Annotated[
        bool, flag("no-rate-limits", None, "Lift the limits on rates, for tests and benchmarks.")
    ] = False
    push_service: Annotated[
        list[str] | None,
        flag(
            "push-service", "HOST", "Send Web Push only here, not to the browsers' own. Repeatable."
        ),
    ] = None
    push_contact: Annotated[
        str,
        flag(
            "push-contact",
            "URL",
            "A mailto: or https: address that push services may write to. Default: the public URL.",
            show_default=False,
        ),
    ] = ""
    bot_workers: Annotated[
        int | None,
        flag(
            "bot-workers",
            "COUNT",
            "Processes for bots to think in. Default: the cores, less one.",
            min=1,
            max=256,
        ),
    ] = None
    no_archive: Annotated[
        bool,
        flag(
            "no-archive", None, "Do not compress finished games, so that release 1 can read them."
        ),
    ] = False
    metrics_port: Annotated[
        int | None, port_flag("metrics-port", "Serve the server's Prometheus metrics on this port.")
    ] = None


@dataclass(frozen=True)
class SharedFlags:
    """Those that the server and the gateway both take."""

    tls_cert: Annotated[
        Path | None, flag("tls-cert", "FILE", "Speak TLS, with this PEM certificate chain.")
    ] = None
    tls_key: Annotated[
        Path | None, flag("tls-key", "FILE", "The certificate's PEM private key.")
    ] = None
    gateway_secret: Annotated[
        str,
        flag(
            "gateway-secret",
            "SECRET",
            "Shared by server and gateway, so that limits apply to each client's own address.",
            show_default=False,
        ),
    ] = ""
    metrics_host: Annotated[
        str, flag("metrics-host", "HOST", "Where Prometheus metrics listen.")
    ] = "127.0.0.1"


HTTPS_PORT = 8443
HttpsPort = Annotated[int, port_flag("https-port", "The port of the host's own HTTPS.")]


class Level(StrEnum):
    DEBUG = "debug"
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


# In no group, since `serve` and `server` give it different defaults.
LogLevel = Annotated[
    Level, flag("log-level", None, "How much the server logs.", case_sensitive=False)
]
