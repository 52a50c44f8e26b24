"""The time and memory of importing a map, each in a fresh process, its start included.

    python -m tests.benchmarks.map_files [FOLDER]

It takes every .map and .zip under the folder, or else the largest maps that it can make itself.
"""

import os
import subprocess
import sys
import tempfile
import time
from multiprocessing import get_context
from pathlib import Path

MOST_SECONDS = 5
MOST_MEGABYTES = 500
# What `ru_maxrss` counts in.
_BYTES = 1 if sys.platform == "darwin" else 1024


def write_largest(folder):
    from tests.boards.importing.maps import Grid, saved, zipped

    # 255 territories, on nearly as many pixels as a picture may have.
    grid = Grid(17, 15, side=227)
    maps = {
        "conquest": {"grove.map": grid.conquest(), "grove.bmp": saved(grid.bitmap())},
        "domination": {
            "grove.map": grid.domination(),
            "grove_map.gif": saved(grid.index_image(), "GIF"),
        },
        "no picture": {"grove.map": grid.conquest()},
        "no points": {"grove.map": grid.conquest(lambda place: (0, 0))},
    }
    for name, files in maps.items():
        (folder / f"{name}.zip").write_bytes(zipped(files))


def measure(path):
    """Whether it can be played, the seconds by the clock and of CPU, and the peak megabytes."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "kamchatka.cli", "map", path]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return process.returncode == 0, seconds, cpu, usage.ru_maxrss * _BYTES / 1e6


def report(folder):
    paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() in (".map", ".zip"))
    if not paths:
        sys.exit(f"There is no map in {folder}.")
    print("seconds    CPU     MB  result    map")
    misses = 0
    for path in paths:
        is_playable, seconds, cpu, megabytes = measure(path)
        result = "imported" if is_playable else "refused"
        print(f"{seconds:7.1f} {cpu:6.1f} {megabytes:6.0f}  {result:8}  {path.relative_to(folder)}")
        misses += seconds >= MOST_SECONDS or megabytes >= MOST_MEGABYTES
    if misses:
        sys.exit(f"{misses} took {MOST_SECONDS} s or {MOST_MEGABYTES} MB, or more.")


def main():
    if sys.argv[1:]:
        report(Path(sys.argv[1]))
        return
    with tempfile.TemporaryDirectory() as folder:
        # A child's peak memory starts from its parent's, so this process must stay small.
        writer = get_context("spawn").Process(target=write_largest, args=[Path(folder)])
        writer.start()
        writer.join()
        report(Path(folder))


if __name__ == "__main__":
    main()
