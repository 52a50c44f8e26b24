"""How a command works on a server's data directly, whether or not that server runs."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from redis.exceptions import RedisError

from kamchatka.hosting.data_folder import DataFolder
from kamchatka.hosting.failure import Failure
from kamchatka.rules import Refusal
from kamchatka.server.backup.file import BackupError
from kamchatka.server.settings import StartError
from kamchatka.server.store.database import Database, StoreUnavailable

T = TypeVar("T")


def folder_with_data(data_dir: Path | None, flags: str) -> DataFolder:
    folder = DataFolder(data_dir)
    if not folder.redis.exists():
        raise Failure(
            f"No server has ever stored anything in {folder.path}. "
            f"Give the {flags} that yours uses."
        )
    return folder


def on_redis(url: str, work: Callable[[Database], Awaitable[T]]) -> T:
    async def connected() -> T:
        database = await Database.connect(url)
        try:
            return await work(database)
        finally:
            await database.close()

    try:
        return asyncio.run(connected())
    except (BackupError, StartError) as error:
        raise Failure(str(error)) from error
    except (StoreUnavailable, RedisError) as error:
        cause = error.cause if isinstance(error, StoreUnavailable) else error
        raise Failure(f"Redis failed before the end: {str(cause).rstrip('.')}.") from error
    except Refusal as refusal:
        raise Failure(refusal.detail) from None
