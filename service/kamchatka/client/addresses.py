"""Servers and games as people paste them."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import grpc

from kamchatka.client.channels import Target
from kamchatka.client.records import Game, GameSummary

GRPC_PORT = 50051
DEFAULT_ADDRESS = f"localhost:{GRPC_PORT}"

GameRef = Game | GameSummary | str


def target_of(address: str, tls: bool, ca_file: str | Path | None) -> Target:
    """From `host`, `host:port` or a URL. An https URL means TLS, by default on port 443."""
    typed = address.strip()
    try:
        url = urlsplit(typed if "://" in typed else f"//{typed}")
        host, port = url.hostname, url.port or (443 if url.scheme == "https" else GRPC_PORT)
    except ValueError:
        host = None
    if not host:
        raise ValueError(f"{address!r} is no address; give one such as {DEFAULT_ADDRESS!r}.")
    credentials = None
    if tls or ca_file or url.scheme == "https":
        credentials = grpc.ssl_channel_credentials(Path(ca_file).read_bytes() if ca_file else None)
    return Target(f"[{host}]:{port}" if ":" in host else f"{host}:{port}", credentials)


def game_id_of(game: GameRef) -> str:
    """From a game, its code or its link."""
    if not isinstance(game, str):
        return game.id
    link = re.search(r"/g/([^/?#]+)", game)
    return (unquote(link[1]) if link else game).strip()
