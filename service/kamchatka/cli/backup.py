"""`kamchatka backup`, `kamchatka restore` and `kamchatka repair`."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated

import typer
from redis.exceptions import RedisError

from kamchatka.cli.options import DataDir, RedisUrl, flag
from kamchatka.hosting.append_only_file import cut_at_damage
from kamchatka.hosting.data_folder import DataFolder
from kamchatka.hosting.embedded_redis import reach_redis
from kamchatka.hosting.failure import Failure
from kamchatka.hosting.local_https.files import Files
from kamchatka.server.backup.contents import Contents
from kamchatka.server.backup.file import BackupError
from kamchatka.server.backup.restore import inspect_backup, restore_backup
from kamchatka.server.backup.take import take_backup
from kamchatka.server.settings import StartError
from kamchatka.server.store.database import Database, StoreUnavailable

File = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]


def backup(
    file: File,
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
    overwrite: Annotated[bool, flag("overwrite", None, "Write over FILE if it exists.")] = False,
) -> None:
    """Copy all games and players into FILE. Games may go on meanwhile."""
    try:
        if file.exists() and not file.is_file():
            raise Failure(f"{file} is not a file. Name the file to write.")
        if file.exists() and file.stat().st_size and not overwrite:
            raise Failure(f"{file} exists. Choose another name, or add --overwrite.")
        if not redis_url:
            _folder_with_data(data_dir, "--data-dir or --redis-url")
        with reach_redis(redis_url, data_dir) as url:
            saved = _on_redis(url, lambda database: take_backup(database, file))
    except OSError as error:
        raise Failure(f"Cannot write {file}: {error.strerror}.") from error
    typer.echo(f"Saved {saved} to {file}.")
    https = Files.in_data_folder(DataFolder(data_dir).path)
    if not redis_url and https.root.exists():
        typer.echo(f"It lacks the keys of --local-https. To move machines, copy {https.folder}.")


def restore(
    file: File,
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
    replace: Annotated[
        bool, flag("replace", None, "Delete the games and players that are there first.")
    ] = False,
) -> None:
    """Bring back all games and players from a backup, into a Redis that holds none."""
    try:
        restored = inspect_backup(file)
    except BackupError as error:
        raise Failure(f"{error} Nothing was changed.") from error
    with reach_redis(redis_url, data_dir, set_damage_aside=replace) as url:
        replaced = _on_redis(url, lambda database: restore_backup(database, file, replace))
    typer.echo(f"Restored {restored}" + (f", in place of {replaced}." if replaced else "."))


def repair(data_dir: DataDir = None) -> None:
    """Cut the embedded Redis's damaged file at the damage. All that was stored later is lost."""
    folder = _folder_with_data(data_dir, "--data-dir")
    with folder.claim():
        typer.echo(cut_at_damage(folder.redis) or "Found nothing to cut. Nothing was changed.")


def _folder_with_data(data_dir: Path | None, flags: str) -> DataFolder:
    folder = DataFolder(data_dir)
    if not folder.redis.exists():
        raise Failure(
            f"No server has ever stored anything in {folder.path}. "
            f"Give the {flags} that yours uses."
        )
    return folder


def _on_redis(url: str, work: Callable[[Database], Awaitable[Contents]]) -> Contents:
    async def connected() -> Contents:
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
