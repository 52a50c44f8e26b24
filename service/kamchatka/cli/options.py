"""The flags that more than one command takes. Each is also a KAMCHATKA_* variable."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

DEFAULT_HOST = "0.0.0.0"
DEFAULT_PORT = 8080
DEFAULT_GRPC_HOST = "127.0.0.1"
DEFAULT_GRPC_PORT = 50051


def variable(name: str) -> str:
    return "KAMCHATKA_" + name.upper().replace("-", "_")


def flag(name: str, metavar: str | None, text: str, **more: Any) -> Any:
    return typer.Option(f"--{name}", envvar=variable(name), metavar=metavar, help=text, **more)


def port_flag(name: str, text: str) -> Any:
    return flag(name, "PORT", text, min=1, max=65535)


Host = Annotated[str, flag("host", "HOST", "Where HTTP listens; 127.0.0.1 for this machine only.")]
Port = Annotated[int, port_flag("port", "The port of the app and the REST API.")]
GrpcHost = Annotated[str, flag("grpc-host", "HOST", "Where gRPC listens; 0.0.0.0 for everyone.")]
GrpcPort = Annotated[int, port_flag("grpc-port", "The port of the gRPC API.")]
DataDir = Annotated[
    Path | None,
    flag("data-dir", "FOLDER", "Where the embedded Redis keeps the games. Default: your own."),
]
RedisUrl = Annotated[
    str | None,
    flag("redis-url", "URL", "A Redis, Valkey or cluster to use in place of the embedded one."),
]
PublicUrl = Annotated[
    str | None,
    flag("public-url", "URL", "What links and QR codes begin with. Default: the local network's."),
]
TlsCert = Annotated[
    Path | None, flag("tls-cert", "FILE", "Speak TLS, with this PEM certificate chain.")
]
TlsKey = Annotated[Path | None, flag("tls-key", "FILE", "The certificate's PEM private key.")]
NoRateLimits = Annotated[
    bool, flag("no-rate-limits", None, "Lift the limits on rates, for tests and benchmarks.")
]
GatewaySecret = Annotated[
    str,
    flag(
        "gateway-secret",
        "SECRET",
        "Shared by server and gateway, so that limits apply to each client's own address.",
        show_default=False,
    ),
]
CorsOrigins = Annotated[
    list[str] | None,
    flag("cors-origin", "ORIGIN", "A site whose pages may call the REST API, or *. Repeatable."),
]
TrustedProxies = Annotated[
    list[str] | None,
    flag("trusted-proxy", "ADDRESS", "Believe X-Forwarded-For from this address or network."),
]
AppDir = Annotated[
    Path | None, flag("app-dir", "FOLDER", "Serve this build of the app, not the packaged one.")
]
MetricsHost = Annotated[str, flag("metrics-host", "HOST", "Where Prometheus metrics listen.")]
MetricsPort = Annotated[
    int | None, port_flag("metrics-port", "Serve the server's Prometheus metrics on this port.")
]
GatewayMetricsPort = Annotated[
    int | None,
    port_flag("gateway-metrics-port", "Serve the gateway's Prometheus metrics on this port."),
]
PushServices = Annotated[
    list[str] | None,
    flag("push-service", "HOST", "Send Web Push only here, not to the browsers' own. Repeatable."),
]
PushContact = Annotated[
    str,
    flag(
        "push-contact",
        "URL",
        "A mailto: or https: address that push services may write to. Default: the public URL.",
        show_default=False,
    ),
]


class Level(StrEnum):
    DEBUG = "debug"
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


LogLevel = Annotated[
    Level, flag("log-level", None, "How much the server logs.", case_sensitive=False)
]
BotWorkers = Annotated[
    int | None,
    flag(
        "bot-workers",
        "COUNT",
        "Processes for bots to think in. Default: the cores, less one.",
        min=1,
        max=256,
    ),
]
