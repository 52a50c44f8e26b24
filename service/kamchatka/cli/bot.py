"""`kamchatka bot`: seats a bot in a game on a server."""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import aclosing
from functools import partial
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from kamchatka.bots import Bot, BotNotLoaded, make_bot
from kamchatka.cli.bot_tokens import KeptTokens
from kamchatka.cli.options import flag
from kamchatka.client import AsyncClient, Game, NotSignedIn, Player, Refusal
from kamchatka.client.addresses import DEFAULT_ADDRESS, GRPC_PORT
from kamchatka.hosting.failure import Failure
from kamchatka.rules import MOST_NAME_LENGTH, Phase

Connect = Callable[..., AsyncClient]


def bot(
    spec: Annotated[
        str,
        typer.Argument(metavar="BOT", help="module:Class, file.py:Class, or a level such as hard."),
    ],
    join: Annotated[str, flag("join", "CODE", "The game's code or link.")] = "",
    server: Annotated[
        str,
        flag("server", "HOST:PORT", "The server's gRPC address. Default: the link's, or local."),
    ] = "",
    name: Annotated[str, flag("name", "NAME", "Its name at the table. Default: the class's.")] = "",
    stay: Annotated[
        bool, flag("stay", None, "Play all its games, rematches too, until stopped.")
    ] = False,
    token: Annotated[
        str, flag("token", "TOKEN", "Play as this player, and keep no token.", show_default=False)
    ] = "",
    invite: Annotated[
        str,
        flag(
            "invite",
            "CODE",
            "An invitation's code or link, for a members-only server.",
            show_default=False,
        ),
    ] = "",
    tls: Annotated[bool, flag("tls", None, "Speak TLS, as an https link implies.")] = False,
    ca_file: Annotated[
        Path | None, flag("ca-file", "FILE", "Speak TLS, and trust this PEM certificate.")
    ] = None,
) -> None:
    """Seat a bot in a game on a server. Run the same command again to resume."""
    if not (join.strip() or stay):
        raise Failure("Say which game to play, with --join CODE or --join LINK.")
    try:
        class_name = type(make_bot(spec)).__name__
    except BotNotLoaded as error:
        raise Failure(str(error)) from None
    name = name or class_name[:MOST_NAME_LENGTH]
    logging.basicConfig(format="%(message)s")
    logging.getLogger("kamchatka.client").setLevel(logging.INFO)

    async def run() -> None:
        address = await _reach(
            [server] if server else _addresses_for(invite if "/" not in join else join),
            tls,
            ca_file,
        )
        connect = partial(AsyncClient, address, tls=tls, ca_file=ca_file)
        with KeptTokens(address, name) as kept:
            own = token or await _identify(connect, kept, name, join, invite)
            async with connect(token=own) as client:
                await _play(client, partial(make_bot, spec), join.strip(), stay)

    try:
        asyncio.run(run())
    except Refusal as refusal:
        raise Failure(refusal.detail) from None


def _addresses_for(link: str) -> list[str]:
    """Where the gRPC API of the server behind a game's link is likely to be."""
    try:
        url = urlsplit(link.strip())
        host, _ = url.hostname, url.port
    except ValueError:
        host = None
    if not host:
        return [DEFAULT_ADDRESS]
    secure = "https://" if url.scheme == "https" else ""
    # A proxy serves both on one port. `serve` has a port for each, and keeps gRPC on loopback.
    addresses = [f"https://{url.netloc}"] if secure else []
    addresses.append(f"{secure}{f'[{host}]' if ':' in host else host}:{GRPC_PORT}")
    if _is_this_machine(host):
        addresses.append(DEFAULT_ADDRESS)
    return addresses


def _is_this_machine(host: str) -> bool:
    with socket.socket() as probe:
        try:
            probe.bind((host, 0))
        except OSError:
            return False
        return True


async def _reach(addresses: list[str], tls: bool, ca_file: Path | None) -> str:
    failures = []
    for address in addresses:
        try:
            client = AsyncClient(address, tls=tls, ca_file=ca_file, patience=1)
        except (ValueError, OSError) as error:
            raise Failure(str(error)) from None
        async with client:
            try:
                await client.get_server()
            except Refusal as refusal:
                failures.append(refusal.detail)
            else:
                return address
    raise Failure(
        f"{' '.join(failures)} Check --server, --tls and --ca-file; to be reached from other "
        "machines, a server must run with --grpc-host 0.0.0.0."
    )


async def _identify(connect: Connect, kept: KeptTokens, name: str, join: str, invite: str) -> str:
    """The token of an earlier run that is not in use, above all one that has a seat in the game."""
    async with connect() as client:
        members_only, seated = (await client.get_server()).members_only, set[str]()
        # There only a member can look at the game, and a name is one player's.
        if join and not members_only:
            seated = {seat.player_id for seat in (await client.get_game(join)).seats}
        while token := kept.claim(seated):
            async with connect(token=token) as earlier:
                try:
                    await earlier.get_player()
                except NotSignedIn:
                    kept.discard()
                else:
                    return token
        code = invite.rpartition("invite=")[2].strip()
        if members_only and not code:
            raise Failure("That server is for members only. Give an invitation with --invite.")
        player = await client.create_player(name, device_name="kamchatka bot", invite_code=code)
        kept.add(player.id, client.token)
        return client.token


async def _play(client: AsyncClient, new_bot: Callable[[], Bot], join: str, stay: bool) -> None:
    me = await client.get_player()
    if join:
        game = await client.get_game(join)
        if not any(seat.player_id == me.id for seat in game.seats):
            if game.phase is not Phase.LOBBY:
                raise Failure(
                    f"{game.id} has started, and {me.name} has no seat in it. To resume a seat, "
                    "give the same --name and --server as when it was taken."
                )
            game = await client.join_game(game)
        link = f"{(await client.get_server()).public_url}/g/{game.id}"
        waiting = " It waits for the host to start." if game.phase is Phase.LOBBY else ""
        _say(f"{me.name} has a seat in {link}.{waiting}")
    if not stay:
        _report(await client.run_bot(new_bot(), join), me)
        return
    _say(f"{me.name} plays all its games until you press Ctrl-C.")
    async with aclosing(client.run_bots(new_bot)) as ended:
        async for game in ended:
            _report(game, me)


def _report(game: Game, me: Player) -> None:
    winners = [game.seats[number - 1] for number in game.winners]
    if not winners:
        _say(f"{game.id} was called off.")
        return
    outcome = "won" if any(seat.player_id == me.id for seat in winners) else "lost"
    names = " and ".join(f"{seat.name} (seat {seat.number})" for seat in winners)
    _say(f"{me.name} {outcome} {game.id} in round {game.round}. Winner: {names}.")


def _say(line: str) -> None:
    print(line, flush=True)
