"""Who uses a control. The same handlers serve an admin's `Call` and `kamchatka admin`."""

from typing import Protocol


class Authority(Protocol):
    async def admin_id(self) -> str:
        """Whom the act is recorded under. It refuses anybody who is no admin."""


class Owner:
    """Whoever can reach the data. It need not be a player, and so has no id."""

    async def admin_id(self) -> str:
        return ""
