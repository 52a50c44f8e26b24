"""The app has its own words for all that the server can say of a map."""

import json
import re
from pathlib import Path

from kamchatka.mapmaking.limits import _LIMITS

ROOT = Path(__file__).parents[2]
TEXTS = json.loads((ROOT / "pwa/src/features/boards/text/en.json").read_text())
SOURCE = "".join(
    path.read_text()
    for folder in ("boards", "mapmaking")
    for path in (ROOT / "service/kamchatka" / folder).rglob("*.py")
)


def worded(kind):
    return {key.partition(".")[2] for key in TEXTS if key.startswith(f"{kind}.")}


def test_every_warning_refusal_and_limit_is_worded():
    warnings = set(re.findall(r'warnings\.add\(\s*"(\w+)"', SOURCE))
    faults = set(re.findall(r'(?:_refuse|Flaw|\.refusal)\(\s*"(\w+)"', SOURCE))
    assert min(len(warnings), len(faults)) > 8
    assert warnings - worded("warning") == set()
    assert faults - worded("fault") == set()
    assert set(_LIMITS) - worded("large") == set()
