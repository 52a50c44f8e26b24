"""`kamchatka backup`, `kamchatka restore` and `kamchatka repair`."""

from pathlib import Path
from typing import Annotated

import typer

from kamchatka.cli.options import DataDir, RedisUrl, flag
from kamchatka.cli.stored_data import folder_with_data, on_redis
from kamchatka.hosting.append_only_file import cut_at_damage
from kamchatka.hosting.data_folder import DataFolder
from kamchatka.hosting.embedded_redis import reach_redis
from kamchatka.hosting.failure import Failure
from kamchatka.hosting.local_https.files import Files
from kamchatka.server.backup.file import BackupError
from kamchatka.server.backup.restore import inspect_backup, restore_backup
from kamchatka.server.backup.take import take_backup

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
            folder_with_data(data_dir, "--data-dir or --redis-url")
        with reach_redis(redis_url, data_dir) as url:
            saved = on_redis(url, lambda database: take_backup(database, file))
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
        replaced = on_redis(url, lambda database: restore_backup(database, file, replace))
    typer.echo(f"Restored {restored}" + (f", in place of {replaced}." if replaced else "."))


def repair(data_dir: DataDir = None) -> None:
    """Cut the embedded Redis's damaged file at the damage. All that was stored later is lost."""
    folder = folder_with_data(data_dir, "--data-dir")
    with folder.claim():
        typer.echo(cut_at_damage(folder.redis) or "Found nothing to cut. Nothing was changed.")
