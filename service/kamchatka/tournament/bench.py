"""Bots' processes between games, kept because starting one takes longer than a quick game."""

from pathlib import Path
from threading import Event, Lock

from kamchatka.boards.identity import id_from
from kamchatka.tournament.process import BotProcess

# Each takes some 40 MB, and more if its bot loads a model.
_MOST_WAITING = 24


class Bench:
    """Shared by the threads that play games. A process only ever serves one entry."""

    def __init__(self, names: list[str], log_folder: Path | None = None) -> None:
        self.stopping = Event()
        self._logs = {
            name: log_folder / f"{number}-{id_from(name) or 'entry'}.log" if log_folder else None
            for number, name in enumerate(names, start=1)
        }
        self._waiting: list[tuple[str, BotProcess]] = []
        self._lock = Lock()

    def take(self, name: str) -> BotProcess:
        with self._lock:
            for i, (owner, _) in enumerate(self._waiting):
                if owner == name:
                    return self._waiting.pop(i)[1]
        return BotProcess(self._logs[name], self.stopping)

    def give_back(self, name: str, process: BotProcess) -> None:
        if not process.running:
            return
        with self._lock:
            self._waiting.append((name, process))
            if len(self._waiting) > _MOST_WAITING:
                self._waiting.pop(0)[1].stop()

    def clear(self) -> None:
        with self._lock:
            while self._waiting:
                self._waiting.pop()[1].stop()
