"""A Chromium with a home of its own, which trusts a root as a guest's would: from its store."""

import os
import subprocess
from contextlib import contextmanager

from kamchatka.hosting.programs import find_or_fetch
from tests.browser.chromium import LAUNCH, PHONE, PLAIN_HOST

ANDROID = "Mozilla/5.0 (Linux; Android 15; K) Chrome/140.0.0.0 Mobile Safari/537.36"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Safari/604.1"


class Device:
    def __init__(self, playwright, home, hosts=None):
        """`hosts` maps names and addresses to where they lead. No other name is found."""
        self._playwright, self._home = playwright, home
        self._hosts = {PLAIN_HOST: "127.0.0.1"} | (hosts or {})
        (home / ".pki/nssdb").mkdir(parents=True)
        self._certutil("-N", "--empty-password")

    def trust(self, root):
        self._certutil("-A", "-n", "root", "-t", "C,,", "-i", root)

    @contextmanager
    def browser(self, **options):
        """Yields a page. The profile is kept, and is not incognito, where nothing installs."""
        rules = [f"MAP {host} {target}" for host, target in self._hosts.items()]
        rules += ["MAP * ~NOTFOUND", "EXCLUDE 127.0.0.1"]
        args = [arg for arg in LAUNCH["args"] if not arg.startswith("--host-resolver-rules")]
        env = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
        launch = LAUNCH | {
            "args": [*args, f"--host-resolver-rules={','.join(rules)}"],
            "env": env | {"HOME": str(self._home)},
        }
        usual = PHONE | {"locale": "en-GB", "reduced_motion": "reduce", "user_agent": ANDROID}
        start = self._playwright.chromium.launch_persistent_context
        with start(self._home / "profile", **launch | usual | options) as profile:
            faults = []
            profile.on("weberror", lambda error: faults.append(error.error.stack))
            yield profile.pages[0]
            assert not faults

    def _certutil(self, *words):
        store = f"sql:{self._home}/.pki/nssdb"
        # The latest NSS records trust in a form that the system's older one, in Chromium, ignores.
        certutil = find_or_fetch("certutil", "nss=3.103")
        subprocess.run([certutil, "-d", store, *words], check=True)


def assert_installable(page):
    page.wait_for_function("() => navigator.serviceWorker.controller")
    errors = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert errors == {"installabilityErrors": []}
