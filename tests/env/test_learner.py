import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(*arguments):
    return subprocess.check_output([sys.executable, *arguments], text=True)


@pytest.mark.long
@pytest.mark.timeout(1800)
def test_the_example_learns_to_beat_random_play():
    least = re.search(r"interval: ([\d.]+)%", run(ROOT / "examples/learner.py"))[1]
    assert float(least) > 60


@pytest.mark.long
def test_the_manuals_example_runs():
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/learning.md").read_text(), re.DOTALL)
    assert re.fullmatch(r"seat_1 -?1.0\n", run("-c", code))
