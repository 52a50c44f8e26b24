"""Chromium as the tests, the app's benchmark and the screenshots use it."""

import json
import shutil

# The browser maps it to loopback. Unlike `localhost` it is no secure context, like a home network.
PLAIN_HOST = "kamchatka.test"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
_OFF = (
    # Each window would build the address bar's popups and a spare renderer: over a second of CPU.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    # Our flag replaces Playwright's. These keep it steady, on plain HTTP, and off the network.
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "DestroyProfileOnBrowserClose",
    "PaintHolding",
    "HttpsUpgrades",
    "HttpsFirstBalancedModeAutoEnable",
    "AimEnabled",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
)
LAUNCH = {
    # None: Playwright's own, in the full headless mode that has notifications and installing.
    "executable_path": shutil.which("chromium"),
    "channel": "chromium",
    "args": [
        f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
        "--no-proxy-server",
        "--disable-gpu",
        "--disable-quic",
        f"--disable-features={','.join(_OFF)}",
    ],
}

_STORE = """([name, value]) => {
  const key = `kamchatka.1.${name}`;
  localStorage.setItem(key, value);
  dispatchEvent(new StorageEvent("storage", { key }));
}"""


def store(page, name, value):
    """Sets one of the app's stored values, such as "theme", as another tab would."""
    if page.url == "about:blank":
        page.goto("/healthz")
    page.evaluate(_STORE, [name, json.dumps(value)])


def sign_in(page, player):
    """Makes the page's browser that `RestPlayer`. Open the app afterwards."""
    store(page, "session", {"player": player.player, "token": player.token})
    return page


def player_of(page):
    return page.evaluate("JSON.parse(localStorage.getItem('kamchatka.1.session'))")
