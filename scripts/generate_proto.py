"""Write the Python code for proto/, or with --check fail if what is there is out of date."""

import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

PROTO = Path(__file__).parent.parent / "proto"


def generate(out: Path) -> None:
    scripts = Path(sysconfig.get_path("scripts"))
    sources = sorted(str(path.relative_to(PROTO)) for path in PROTO.rglob("*.proto"))
    outputs = [f"--{kind}_out={out}" for kind in ("python", "grpc_python")]
    for plugin in ("mypy", "mypy_grpc"):
        outputs += [
            f"--plugin=protoc-gen-{plugin}={scripts / f'protoc-gen-{plugin}'}",
            f"--{plugin}_out=quiet:{out}",
        ]
    protoc = [sys.executable, "-m", "grpc_tools.protoc", "-I."]
    subprocess.run([*protoc, *outputs, *sources], cwd=PROTO, check=True)


def generated(folder: Path) -> dict[Path, bytes]:
    """The generated files, without the empty stubs of protos that have no service."""
    found = {}
    for path in [*folder.rglob("*_pb2*.py"), *folder.rglob("*_pb2*.pyi")]:
        name = path.relative_to(folder)
        source = PROTO / name.with_name(name.name.partition("_pb2")[0] + ".proto")
        if "_grpc" not in name.name or (source.exists() and "\nservice " in source.read_text()):
            found[name] = path.read_bytes()
    return found


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        generate(Path(scratch))
        fresh = generated(Path(scratch))
    present = generated(PROTO)
    stale = sorted(name for name in fresh | present if fresh.get(name) != present.get(name))
    if "--check" in sys.argv and stale:
        sys.exit(f"Out of date: {', '.join(map(str, stale))}. Run `make proto`.")
    for name in stale:
        if name in fresh:
            (PROTO / name).write_bytes(fresh[name])
        else:
            (PROTO / name).unlink()


if __name__ == "__main__":
    main()
