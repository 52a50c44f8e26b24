"""What a host can set for one server process."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

# Those of Chrome, Firefox, Safari and Edge. "*." stands for any subdomain.
PUSH_SERVICES = (
    "fcm.googleapis.com",
    # Chromium's, outside its stable channel.
    "jmt17.google.com",
    "*.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)


class StartError(Exception):
    """The server cannot start. The message is one line that names the cause and the cure."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    redis_url: str = field(repr=False)
    grpc_host: str = "127.0.0.1"
    grpc_port: int = 50051
    # A second listener, always without TLS, for a gateway on the same machine.
    socket: Path | None = None
    public_url: str = ""
    # Fills in the machine's present address, where the public URL follows it.
    current_url: Callable[[str], str] = str
    tls_cert: Path | None = None
    tls_key: Path | None = None
    rate_limits: bool = True
    members_only: bool = False
    # A caller that knows this may say whose address a call came from. Empty: nobody may.
    gateway_secret: str = field(default="", repr=False)
    push_services: tuple[str, ...] = PUSH_SERVICES
    # Whom a push service may write to: a mailto: or https: address. Empty: the public URL.
    push_contact: str = ""
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
    log_level: str = "info"
    bot_workers: int = max(1, (os.cpu_count() or 1) - 1)
    # How long a bot may think before the server moves for it.
    bot_seconds: float = 5
    # A level's name, and the `module:Class` that plays in its place.
    bot_classes: Mapping[str, str] = field(default_factory=dict)
    lobby_days: float = 14
    # Whether this server puts finished games away. It reads archived ones either way.
    archive: bool = True
    # Deletes the embedded Redis's unused files, which may hold an erased name.
    remove_leftovers: Callable[[], None] = lambda: None

    def public_url_now(self) -> str:
        return self.current_url(self.public_url).rstrip("/")
