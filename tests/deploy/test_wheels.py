"""Nobody needs a compiler: every dependency has a wheel for each system, old Python or new."""

import subprocess
import sys
import tomllib
from email import message_from_bytes
from pathlib import Path
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scripts.pin_versions import pinned

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
# Published only as source, which is plain Python.
PLAIN_SOURCE = {"http-ece"}
# With no compiler, it installs without its optional speed-ups.
AS_SOURCE_ON = {"intel-mac": {"zeroconf"}}


# By Python: the oldest glibc that is promised. orjson has no wheel for 3.15 with an older one.
GLIBC = {"3.11": 28, "3.15": 39}
# sys_platform, platform_system, platform_machine, and pip's platform, but for Linux's.
SYSTEMS = {
    "linux": ("linux", "Linux", "x86_64", ""),
    "raspberry-pi": ("linux", "Linux", "aarch64", ""),
    "intel-mac": ("darwin", "Darwin", "x86_64", "macosx_13_0_x86_64"),
    "apple-mac": ("darwin", "Darwin", "arm64", "macosx_13_0_arm64"),
    "windows": ("win32", "Windows", "AMD64", "win_amd64"),
}


def platforms(system, python):
    *_, machine, platform = SYSTEMS[system]
    tags = ["2014", *(f"_2_{glibc}" for glibc in range(17, GLIBC[python] + 1))]
    return [platform] if platform else [f"manylinux{tag}_{machine}" for tag in tags]


def applying(lines, system, python, extras=()):
    """Pip would judge markers by the machine that it runs on, whatever --platform says."""
    sys_platform, platform_system, machine, _ = SYSTEMS[system]
    markers = {
        "sys_platform": sys_platform,
        "platform_system": platform_system,
        "platform_machine": machine,
        "os_name": "nt" if system == "windows" else "posix",
        "python_version": python,
        "python_full_version": f"{python}.0",
    }
    found, cases = [], [markers | {"extra": extra} for extra in ("", *extras)]
    for one in map(Requirement, lines):
        if not one.marker or any(map(one.marker.evaluate, cases)):
            one.marker, one.name = None, canonicalize_name(one.name)
            found.append(one)
    return found


def pins(system, python):
    return applying((ROOT / "constraints.txt").read_text().splitlines(), system, python)


def download(requirements, system, python, folder):
    """The metadata of the wheel that pip picks for each."""
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder, "--no-deps"]
    command += ["--only-binary", ":all:", "--python-version", python]
    command += [f"--platform={platform}" for platform in platforms(system, python)]
    done = subprocess.run([*command, *map(str, requirements)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    for wheel in folder.iterdir():
        with ZipFile(wheel) as files:
            name = next(n for n in files.namelist() if n.endswith(".dist-info/METADATA"))
            metadata = message_from_bytes(files.read(name))
        wheel.unlink()
        yield metadata


@pytest.mark.long
@pytest.mark.parametrize("python", ["3.11", "3.15"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_pinned_dependencies_have_wheels(system, python, tmp_path):
    declared = PROJECT["project"]["dependencies"] + PROJECT["build-system"]["requires"]
    needs, versions = applying(declared, system, python), {}
    as_source = PLAIN_SOURCE | AS_SOURCE_ON.get(system, set())
    while names := {one.name for one in needs} - as_source - set(versions):
        wanted = [one for one in needs + pins(system, python) if one.name in names]
        for metadata in download(wanted, system, python, tmp_path):
            name = canonicalize_name(metadata["Name"])
            versions[name] = metadata["Version"]
            extras = {extra for one in needs if one.name == name for extra in one.extras}
            needs += applying(metadata.get_all("Requires-Dist", []), system, python, extras)
    unmet = [n for n in needs if n.name in versions and versions[n.name] not in n.specifier]
    assert unmet == []


@pytest.mark.parametrize("python", ["3.11", "3.15"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_each_dependency_has_one_pin_and_it_is_within_the_declared_range(system, python):
    for need in applying(PROJECT["project"]["dependencies"], system, python):
        ((pin,),) = [one.specifier for one in pins(system, python) if one.name == need.name]
        assert pin.version in need.specifier, need


def test_pinning_again_keeps_the_pins_of_other_systems():
    earlier = ["a==1", 'b==1; python_version < "3"', 'b==2; python_version >= "3"', "gone==1"]
    assert pinned(["a==5", "b==6"], earlier) == ["a==5", earlier[1], 'b==6; python_version >= "3"']
