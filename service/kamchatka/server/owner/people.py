"""Players as admins see them. What is stored has only ids, so names are looked up each time."""

from collections.abc import Sequence
from dataclasses import asdict

from kamchatka.server.players.members import Member, Members
from kamchatka.v1.player_pb2 import Player


def as_player(member: Member) -> Player:
    return Player(**asdict(member))


async def add_names(members: Members, players: Sequence[Player]) -> None:
    found = await members.among(player.id for player in players)
    for player in players:
        if player.id in found:
            player.CopyFrom(as_player(found[player.id]))
