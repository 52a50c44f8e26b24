"""The built app uses nothing that Chrome 85 or Safari 15 lacks, and the check would notice."""

import json
import subprocess
from pathlib import Path

import pytest

from kamchatka.gateway.settings import PACKAGED_APP

CHECK = Path(__file__).parents[2] / "pwa/compat/check.js"
PLANTS = {
    "[].toSorted()": "Array.toSorted",
    "structuredClone(1)": "structuredClone",
    "crypto.randomUUID()": "randomUUID",
    "new BroadcastChannel('a')": "BroadcastChannel",
    "navigator.locks.request()": "Navigator.locks",
    "AbortSignal.timeout(1)": "AbortSignal.timeout",
    "new Intl.Segmenter()": "Segmenter",
    "h('div', {inert: true})": "inert",
    "RegExp(`(?<=a)b`)": "lookbehind",
    "class A { static {} }": "initialization_blocks",
    "a?.b(...c, d)": "spread",
    "await 1": "top_level",
}
STYLE_PLANTS = {
    "a{inset:0}": "inset",
    "a{aspect-ratio:1}": "aspect-ratio",
    "a{height:1dvh}": "units_dynamic",
    "a{fill:red;fill:color-mix(in srgb,var(--a),red)}": "color-mix",
    "a{--b:oklch(1 0 0)}": "oklch",
    "a{rotate:1deg}@supports not (rotate:0deg){b{top:0}}": "rotate",
    "a:is(b){top:0}": "selectors.is",
    "a:not(b,c){top:0}": "not.selector_list",
    "a,b:focus-visible{top:0}": "focus-visible in a list",
    "a,b:has(c){top:0}": "has in a list",
    "@container (width:1px){a{top:0}}": "container",
    "@layer a{b{top:0}}": "layer",
    "@media (width<1px){a{top:0}}": "range_syntax",
}


def check(path):
    done = subprocess.run(["node", CHECK, path], capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def test_the_built_files_pass():
    assert {".js", ".css"} <= {file.suffix for file in PACKAGED_APP.rglob("*")}
    assert check(PACKAGED_APP) == (0, "")


def test_each_planted_feature_is_named_with_its_file(tmp_path):
    planted = {}
    for suffix, plants in ((".js", PLANTS), (".css", STYLE_PLANTS)):
        for number, (code, feature) in enumerate(plants.items()):
            (tmp_path / f"{number}{suffix}").write_text(code)
            planted[f": {number}{suffix}:"] = feature
    status, said = check(tmp_path)
    assert status == 1
    for file, feature in planted.items():
        assert [line for line in said.splitlines() if file in line and feature in line], feature


@pytest.mark.long
def test_a_member_that_only_its_type_gives_away_is_found_in_the_sources(tmp_path):
    lines = "new AbortController().signal.reason", "document.body.inert", "'a'.at(0)", "[].at(0)"
    (tmp_path / "planted.ts").write_text(";\n".join(lines))
    config = tmp_path / "tsconfig.json"
    config.write_text(json.dumps({"compilerOptions": {"lib": ["ES2023", "DOM"], "types": []}}))
    status, said = check(config)
    found = [line.split()[0].split(".", 1)[1] for line in said.splitlines()[:-1]]
    assert status == 1
    assert found == ["AbortSignal.reason", "HTMLElement.inert", "builtins.String.at"]
