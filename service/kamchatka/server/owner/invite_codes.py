"""Invitations to become a player, which a members-only server demands.

Two hashes hold each by a digest of its code: the `InviteCode`, and how many uses it has left.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from kamchatka import wire
from kamchatka.rules import Refusal
from kamchatka.rules.refusal import check_range
from kamchatka.server.codes import clean_code, digest, grouped, new_code
from kamchatka.server.limits import SIZES, Limits, limit_reached
from kamchatka.server.owner.acts import Acts
from kamchatka.server.owner.authority import Authority
from kamchatka.server.owner.people import add_names
from kamchatka.server.players.members import Members
from kamchatka.server.store.database import Database, Script
from kamchatka.server.store.keys import key
from kamchatka.v1 import admin_pb2 as pb
from kamchatka.v1.player_pb2 import Player

# No other kind of code has this length, which is how the app tells them apart.
_CODE_LENGTH = 12
_USUAL_DAYS = 14
_DAY_MS = 24 * 3600 * 1000
_KEYS = key("invite-codes", "club"), key("invite-uses", "club")

_ADD = Script("""
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
redis.call('HSET', KEYS[2], ARGV[1], ARGV[3])
""")
_DROP = Script("""
redis.call('HDEL', KEYS[2], ARGV[1])
return redis.call('HDEL', KEYS[1], ARGV[1])
""")
# Adds ARGV[2] to the uses that are left, unless that leaves fewer than none.
_COUNT = Script("""
local left = redis.call('HGET', KEYS[2], ARGV[1])
if not left or left + ARGV[2] < 0 then return false end
return redis.call('HINCRBY', KEYS[2], ARGV[1], ARGV[2])
""")
_READ = Script("""#!lua flags=no-writes
local all, found = redis.call('HGETALL', KEYS[1]), {}
for at = 1, #all, 2 do
  found[#found + 1] = {all[at + 1], redis.call('HGET', KEYS[2], all[at]) or 0}
end
return found
""")


class InviteCodes:
    def __init__(
        self,
        database: Database,
        members: Members,
        acts: Acts,
        limits: Limits,
        public_url: Callable[[], str],
        *,
        required: bool,
    ) -> None:
        self._database = database
        self._members = members
        self._acts = acts
        self._limits = limits
        self._public_url = public_url
        self._required = required

    async def CreateInviteCode(
        self, request: pb.CreateInviteCodeRequest, by: Authority
    ) -> pb.CreateInviteCodeResponse:
        admin_id = await by.admin_id()
        check_range("uses", request.uses, 0, SIZES["invite_code_uses"])
        check_range("days", request.days, 0, SIZES["invite_code_days"])
        if len(await self._working()) >= SIZES["open_invite_codes"]:
            raise limit_reached("open_invite_codes", SIZES["open_invite_codes"])
        code, now_ms = new_code(_CODE_LENGTH), await self._now_ms()
        invite = pb.InviteCode(
            id=_id_of(code),
            create_time=wire.timestamp(now_ms),
            expire_time=wire.timestamp(now_ms + (request.days or _USUAL_DAYS) * _DAY_MS),
            uses_left=request.uses or 1,
            admin=request.admin,
            maker=Player(id=admin_id) if admin_id else None,
        )
        kind = pb.ACT_KIND_INVITE_ADMIN if request.admin else pb.ACT_KIND_INVITE
        await self._acts.record(admin_id, kind, subject=invite.id)
        arguments = invite.id, invite.SerializeToString(), invite.uses_left
        await self._database.run(_ADD, _KEYS, arguments)
        await add_names(self._members, [invite.maker])
        link = f"{self._public_url()}/join#invite={grouped(code)}"
        return pb.CreateInviteCodeResponse(code=grouped(code), link=link, invite=invite)

    async def ListInviteCodes(
        self, request: pb.ListInviteCodesRequest, by: Authority
    ) -> pb.ListInviteCodesResponse:
        await by.admin_id()
        invites = await self._working()
        invites.sort(key=lambda invite: -invite.create_time.ToMilliseconds())
        await add_names(self._members, [invite.maker for invite in invites])
        return pb.ListInviteCodesResponse(invites=invites)

    async def RevokeInviteCode(
        self, request: pb.RevokeInviteCodeRequest, by: Authority
    ) -> pb.RevokeInviteCodeResponse:
        admin_id, typed = await by.admin_id(), clean_code(request.invite_id)
        invite_id = _id_of(typed) if len(typed) == _CODE_LENGTH else typed
        if not await self._database.run(_DROP, _KEYS, [invite_id]):
            raise Refusal("CODE_NOT_FOUND", "There is no such invitation; list them again.")
        await self._acts.record(admin_id, pb.ACT_KIND_REVOKE_INVITATION, subject=invite_id)
        return pb.RevokeInviteCodeResponse()

    @asynccontextmanager
    async def admitting(self, typed: str, address: str) -> AsyncIterator[bool]:
        """Around the making of a player, which it tells whether to make an admin."""
        if not (code := clean_code(typed)):
            if self._required:
                detail = "This server is for members only. Ask its owner for an invitation."
                raise Refusal("INVITATION_REQUIRED", detail)
            yield False
            return
        with self._limits.guess(address):
            invite = await self._spend(_id_of(code))
        try:
            yield invite.admin
        except Refusal:
            await self._database.run(_COUNT, _KEYS, [invite.id, 1])
            raise

    async def revoke_made_by(self, player_id: str) -> None:
        for invite in await self._all():
            if invite.maker.id == player_id:
                await self._database.run(_DROP, _KEYS, [invite.id])

    async def _spend(self, invite_id: str) -> pb.InviteCode:
        if stored := await self._database.call("HGET", _KEYS[0], invite_id):
            invite = pb.InviteCode.FromString(stored)
            in_time = invite.expire_time.ToMilliseconds() > await self._now_ms()
            if in_time and await self._database.run(_COUNT, _KEYS, [invite_id, -1]) is not None:
                return invite
        detail = "That invitation is wrong, used or expired; check it, or ask for a new one."
        raise Refusal("CODE_NOT_FOUND", detail)

    async def _working(self) -> list[pb.InviteCode]:
        """Drops the expired ones. One that is used up stays until then: a use may be given back."""
        working, now_ms = [], await self._now_ms()
        for invite in await self._all():
            if invite.expire_time.ToMilliseconds() <= now_ms:
                await self._database.run(_DROP, _KEYS, [invite.id])
            elif invite.uses_left:
                working.append(invite)
        return working

    async def _all(self) -> list[pb.InviteCode]:
        invites = []
        for stored, left in await self._database.run(_READ, _KEYS, []):
            invites.append(pb.InviteCode.FromString(stored))
            invites[-1].uses_left = int(left)
        return invites

    async def _now_ms(self) -> int:
        return await self._database.time_ms(_KEYS[0])


def _id_of(code: str) -> str:
    return digest(code)[:16].upper()
