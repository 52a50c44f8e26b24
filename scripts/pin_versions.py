"""Pin the environment's versions in constraints.txt, and keep the pins for other systems."""

import subprocess
import sys
from pathlib import Path

from packaging.requirements import Requirement

CONSTRAINTS = Path(__file__).resolve().parent.parent / "constraints.txt"


def pinned(installed: list[str], earlier: list[str]) -> list[str]:
    """A package with markers keeps them, and only the pin that applies here is moved."""
    marked = [(line, pin) for line in earlier if (pin := Requirement(line)).marker]
    lines = []
    for now in installed:
        lines += [
            f"{now}; {pin.marker}" if pin.marker and pin.marker.evaluate() else line
            for line, pin in marked
            if pin.name == Requirement(now).name
        ] or [now]
    return lines


if __name__ == "__main__":
    freeze = [sys.executable, "-m", "pip", "freeze", "--exclude-editable"]
    installed = subprocess.check_output(freeze, text=True).splitlines()
    lines = pinned(installed, CONSTRAINTS.read_text().splitlines())
    CONSTRAINTS.write_text("".join(f"{line}\n" for line in lines))
