"""The hosting page's commands for the systemd user, whose shell has none of the unit's settings."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

from tests.stack.process import KAMCHATKA, clean_environment
from tests.stack.rest import Caller
from tests.stack.serve import LocalHttps

PAGE = (Path(__file__).parents[2] / "docs/hosting.md").read_text()
AS_THE_USER = r"^runuser -u kamchatka -- /opt/kamchatka/bin/kamchatka (.*)"


@pytest.mark.long
def test_backup_and_restore_work_as_written_with_no_home_and_no_redis_on_path(tmp_path):
    with LocalHttps(tmp_path) as serve, Caller(serve.url) as ada:
        ada.sign_up()
    (tmp_path / "no-home").touch()
    shell = clean_environment({"HOME": str(tmp_path / "no-home"), "PATH": "/nonexistent"})
    shell.pop("XDG_CACHE_HOME", None)
    said = ""
    for line in re.findall(AS_THE_USER, PAGE, re.M):
        command = [*KAMCHATKA, *shlex.split(line)]
        done = subprocess.run(
            command, cwd=serve.data_dir, env=shell, capture_output=True, text=True
        )
        assert (done.returncode, done.stderr) == (0, "")
        said += done.stdout
    assert re.fullmatch(
        r"Saved .*1 player.*\nIt lacks the keys of --local-https.*\nRestored .*1 player.*\n", said
    )
