"""Hatch's build hook: puts a fresh build of the PWA into the wheel."""

import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AppHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._built = tempfile.mkdtemp(prefix="kamchatka-app-")
        if sys.platform == "win32":
            # Nothing serves the app there. The tag keeps this wheel off systems that would.
            build_data["tag"] = f"py3-none-{sysconfig.get_platform().replace('-', '_')}"
        # An editable install serves what `make app` leaves in the checkout.
        elif version != "editable":
            script = Path(self.root, "scripts/build_app.py")
            subprocess.run([sys.executable, script, self._built], check=True)
            build_data["force_include"][self._built] = "kamchatka/gateway/static"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._built)
