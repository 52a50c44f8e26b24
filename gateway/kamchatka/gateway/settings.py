"""What a host can set for one gateway process."""

from dataclasses import dataclass, field
from pathlib import Path

PACKAGED_APP = Path(__file__).parent / "static"


@dataclass(frozen=True, kw_only=True)
class LocalHttps:
    """A second port, and the files for it that `serve` keeps current."""

    port: int
    root: Path
    leaf: Path
    offer: Path


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str
    port: int
    # The gRPC server: HOST:PORT or unix:PATH.
    server: str
    # If set, the server is reached over TLS and its certificate must be signed by this one.
    server_ca: Path | None = None
    gateway_secret: str = field(default="", repr=False)
    tls_cert: Path | None = None
    tls_key: Path | None = None
    local_https: LocalHttps | None = None
    proxy_hint: bool = False
    cors_origins: tuple[str, ...] = ()
    trusted_proxies: tuple[str, ...] = ()
    app_dir: Path = PACKAGED_APP
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
