"""The tokens that `kamchatka bot` keeps between runs: a file for each player that it has been."""

import hashlib
import json
from collections.abc import Collection
from pathlib import Path
from typing import Self

from filelock import BaseFileLock, FileLock
from platformdirs import user_state_path

from kamchatka.hosting.failure import Failure

FORMAT = 1


class KeptTokens:
    """Those of one bot on one server.

    A run locks the token that it uses, so that the same command twice at once is two players.
    The lock is a file beside it, since Windows cannot rename or remove an open file.
    """

    def __init__(self, address: str, name: str) -> None:
        # A token goes to no other server than the one that issued it.
        key = hashlib.sha256(json.dumps([address, name]).encode()).hexdigest()[:16]
        self._folder = user_state_path("kamchatka") / "bots" / key
        self._held: BaseFileLock | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._held:
            self._held.release()

    def claim(self, preferred: Collection[str]) -> str:
        """A token that no other run is using, if possible a preferred player's. Else empty."""
        for path in sorted(self._folder.glob("*.json"), key=lambda p: (p.stem not in preferred, p)):
            try:
                self._lock(path)
                kept = json.loads(path.read_bytes())
                if kept["format"] == FORMAT:
                    return str(kept["token"])
            except (OSError, ValueError, KeyError, TypeError):
                continue
        return ""

    def discard(self) -> None:
        """Forgets the claimed token, which the server no longer knows."""
        if self._held:
            Path(self._held.lock_file).with_suffix(".json").unlink()

    def add(self, player_id: str, token: str) -> None:
        path = self._folder / f"{Path(player_id).name}.json"
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Locked before it has the name that other runs look for.
            draft = path.with_suffix(".new")
            draft.touch(mode=0o600)
            draft.write_text(json.dumps({"format": FORMAT, "token": token}))
            self._lock(draft)
            draft.replace(path)
        except OSError as error:
            raise Failure(
                f"Cannot keep the bot's token in {self._folder}: {error.strerror}. "
                "Set XDG_STATE_HOME to a folder that you may write to."
            ) from None

    def _lock(self, path: Path) -> None:
        if self._held:
            self._held.release()
        self._held = FileLock(path.with_suffix(".lock"), mode=0o600)
        self._held.acquire(blocking=False)
