"""ServerService: what a client should know of this server."""

from importlib.metadata import version

from kamchatka.server.limits import Limits
from kamchatka.server.players.push import Push
from kamchatka.server.rpc.calls import Call
from kamchatka.server.settings import Settings
from kamchatka.v1.server_pb2 import GetServerRequest, GetServerResponse


class ServerService:
    def __init__(self, settings: Settings, push: Push, limits: Limits) -> None:
        self._version = version("kamchatka")
        self._settings = settings
        self._push = push
        self._limits = limits

    async def GetServer(self, request: GetServerRequest, call: Call) -> GetServerResponse:
        return GetServerResponse(
            version=self._version,
            public_url=self._settings.public_url_now(),
            members_only=self._settings.members_only,
            push_key=await self._push.public_key(),
            limits=self._limits.in_force(),
        )
