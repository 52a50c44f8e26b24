"""A members-only server, and the owner at its data."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from kamchatka.server.owner.authority import Owner
from kamchatka.server.store.database import Database
from kamchatka.server.wiring import controls_without_server
from kamchatka.v1.admin_pb2 import CreateInviteCodeRequest
from tests.server.rpcs import Caller

CLUB_URL = "https://club.example.org"


def as_owner(redis_url, work):
    """In a thread, since the caller may have an event loop running."""

    async def connected():
        database = await Database.connect(redis_url)
        try:
            return await work(controls_without_server(database, CLUB_URL))
        finally:
            await database.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, connected()).result()


def invitation(redis_url, **fields):
    request = CreateInviteCodeRequest(**fields)
    return as_owner(redis_url, lambda c: c.invite_codes.CreateInviteCode(request, Owner())).code


class Club:
    def __init__(self, stack):
        self.stack = stack
        stack.server = stack.add_server(
            "--members-only", "--no-rate-limits", "--public-url", CLUB_URL
        )
        self.stranger = Caller(stack.grpc)
        code = invitation(stack.redis.url, admin=True)
        self.admin = self.stranger.new_player("The admin", invite_code=code)
        self.code = self.admin.CreateInviteCode(uses=1000).code
        self._numbers = count(1)

    def member(self, name=""):
        name = name or f"Member {next(self._numbers)}"
        return self.stranger.new_player(name, invite_code=self.code)

    def members(self, how_many):
        return [self.member() for _ in range(how_many)]

    def last_act(self):
        return self.admin.ListActs(page_size=1).acts[0]
