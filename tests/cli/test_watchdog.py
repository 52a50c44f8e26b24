import os
from types import SimpleNamespace

import pytest

from kamchatka.hosting import watchdog
from kamchatka.hosting.watchdog import FROZEN_SECONDS, SPINNING_SECONDS, Watchdog


@pytest.fixture
def seconds_until_frozen(monkeypatch):
    """Looks at a make-believe process that many times. None if it is never found frozen."""
    now = SimpleNamespace(time=0.0, cpu=0.0)
    monkeypatch.setattr(watchdog, "time", SimpleNamespace(monotonic=lambda: now.time))
    process = SimpleNamespace(cpu_times=lambda: (now.cpu, 0))
    monkeypatch.setattr(watchdog.psutil, "Process", lambda _: process)
    pulse, its_end = os.pipe()
    os.set_blocking(pulse, False)
    dog = Watchdog(0, pulse)

    def look(times, gap=0.25, cpu_share=0.0, beats=False):
        for number in range(1, times + 1):
            now.time, now.cpu = now.time + gap, now.cpu + gap * cpu_share
            os.write(its_end, b"." * beats)
            if dog.finds_it_frozen():
                return int(number * gap)
        return None

    yield look
    dog.close()
    os.close(its_end)


def test_a_part_with_a_pulse_is_left_alone_until_the_pulse_stops(seconds_until_frozen):
    assert seconds_until_frozen(1000, beats=True) is None
    assert seconds_until_frozen(1000) == FROZEN_SECONDS


def test_a_silent_part_that_is_at_work_gets_much_longer(seconds_until_frozen):
    assert seconds_until_frozen(1000, cpu_share=0.05) == SPINNING_SECONDS


def test_a_night_in_which_the_machine_slept_does_not_count(seconds_until_frozen):
    assert seconds_until_frozen(1, gap=8 * 3600) is None
