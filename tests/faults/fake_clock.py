"""A wall clock that a test can set, for the processes that are started with its environment."""

from kamchatka.hosting.programs import find_or_fetch


def libfaketime():
    prefix = find_or_fetch("faketime", "libfaketime").resolve().parents[1]
    name = "faketime/libfaketimeMT.so.1"
    return next(path for pattern in ("lib*", "lib/*") for path in prefix.glob(f"{pattern}/{name}"))


class FakeClock:
    """A process sees a step within two seconds. Its monotonic clock goes on, as in a real step."""

    def __init__(self, file):
        self._file, self.seconds_ahead = file, 0
        self.step(0)
        self.environment = {
            "LD_PRELOAD": str(libfaketime()),
            "FAKETIME_TIMESTAMP_FILE": str(file),
            "FAKETIME_CACHE_DURATION": "1",
            "DONT_FAKE_MONOTONIC": "1",
        }

    def step(self, seconds):
        self.seconds_ahead += seconds
        draft = self._file.with_suffix(".new")
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(f"{self.seconds_ahead:+d}\n")
        draft.replace(self._file)
