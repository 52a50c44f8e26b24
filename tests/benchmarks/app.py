"""Measures the app in Chromium and prints the table of docs/app.md. Name rows to run only those."""

import argparse
import gzip
import json
import os
import re
import statistics
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from kamchatka.gateway.settings import PACKAGED_APP
from tests.browser.board import lit_in_sight, tap
from tests.browser.chromium import LAUNCH, PHONE, sign_in
from tests.browser.playing import asked, begin, press, sit
from tests.browser.rest_player import BOT, ME, RestPlayer
from tests.stack.process import free_port
from tests.stack.serve import Serve

APP = Path(os.environ.get("KAMCHATKA_APP_DIR", PACKAGED_APP))
# The last release that runs on Node 20.
LIGHTHOUSE = ["npx", "--yes", "lighthouse@12.8.2"]
LIGHTHOUSE_RUNS = 3
LOAD_WAIT_MS = 10_000
LARGEST_BOARD = 255
SLOWDOWN = 4
TAPS = 30
PANS = 6

# Event Timing leaves out what is painted within 16 ms, and rounds the rest to 8 ms.
_WATCH_TAPS = """() => {
  window.taps = new Map();
  new PerformanceObserver((list) => {
    for (const { interactionId: id, duration } of list.getEntries()) {
      if (id) taps.set(id, Math.max(duration, taps.get(id) ?? 0));
    }
  }).observe({ type: "event", durationThreshold: 16 });
}"""
_WATCH_FRAMES = """() => {
  window.gaps = [];
  let down = false, last;
  addEventListener("pointerdown", () => (down = true), true);
  addEventListener("pointerup", () => (down = false), true);
  requestAnimationFrame(function frame(now) {
    if (down && last) gaps.push(now - last);
    last = down && now;
    requestAnimationFrame(frame);
  });
}"""


def new_game(url, territories=0):
    """On the world, or on a generated board of that size."""
    player, rules = RestPlayer(url, "Ada"), {}
    if territories:
        wish = {"territories": territories, "seed": "benchmark"}
        rules["board_id"] = player.ask("POST", "/v1/boards/generate", wish)["board"]["id"]
    return player, begin(player, ME, BOT, BOT, BOT, **rules)


def first_load(chromium, url):
    with chromium.launch(**LAUNCH) as browser:
        page = browser.new_page(**PHONE, service_workers="block")
        devtools, sizes, elsewhere = page.context.new_cdp_session(page), [], []
        devtools.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        devtools.send("Network.enable")
        page.on("request", lambda sent: elsewhere.append(not sent.url.startswith(url)))

        def so_far():
            page.wait_for_timeout(1000)
            return f"{sum(sizes) / 1000:.0f} kB in {len(sizes)} requests"

        page.goto(url)
        yield "first load: home, with headers", so_far(), ""
        press(page, re.compile("Play now"))
        asked(page, "reinforce")
        yield "the same, on into a game with its map", so_far(), "at most 160 kB"
        yield "requests to another origin", sum(elsewhere), "none"
    files = [APP / "index.html", APP / "sw.js", *(APP / "assets").iterdir()]
    whole = sum(len(gzip.compress(file.read_bytes())) for file in files)
    yield "the whole app in three languages, as kept for offline use", f"{whole / 1000:.0f} kB", ""


def lighthouse(chromium, url):
    player, game_id = new_game(url)
    port = free_port()
    launch = LAUNCH | {"args": [*LAUNCH["args"], f"--remote-debugging-port={port}"]}
    # Lighthouse empties the caches before each run, and leaves the player signed in.
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium.launch_persistent_context(folder, base_url=url, **launch) as profile,
    ):
        devtools = profile.new_cdp_session(profile.pages[0])
        stored = {"origin": url, "storageTypes": "indexeddb"}
        forget = partial(devtools.send, "Storage.clearDataForOrigin", stored)
        yield from _scores("home", url, port, forget)
        sign_in(profile.pages[0], player)
        yield from _scores("a game", f"{url}/g/{game_id}", port, forget)


def _scores(name, url, port, forget):
    """`forget` drops the stored game and drawing, so that every run is a first load."""
    targets = {"performance": "at least 95", "accessibility": "100"}
    flags = [f"--port={port}", "--output=json", "--quiet", "--no-enable-error-reporting"]
    # A game's stream stays open, and Lighthouse would wait 45 s a run for the network to rest.
    flags.append(f"--max-wait-for-load={LOAD_WAIT_MS}")
    command = [*LIGHTHOUSE, url, *flags, f"--only-categories={','.join(targets)}"]
    reports = []
    for _ in range(LIGHTHOUSE_RUNS):
        forget()
        reports.append(json.loads(subprocess.check_output(command)))
    for category, target in targets.items():
        score = statistics.median(report["categories"][category]["score"] for report in reports)
        yield f"Lighthouse, mobile, {name}: {category}", f"{score * 100:.0f}", target


def touch(chromium, url, territories=0):
    where = f", on {territories} territories" if territories else ""
    with chromium.launch(**LAUNCH) as browser:
        page = browser.new_page(**PHONE, base_url=url, service_workers="block")
        sit(page, *new_game(url, territories))
        asked(page, "reinforce")
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})

        territory = lit_in_sight(page)
        page.evaluate(_WATCH_TAPS)
        for _ in range(TAPS // 2):
            tap(page, territory)
            page.wait_for_timeout(400)
            press(page, "Undo")
            page.wait_for_timeout(400)
        taps = sorted([16] * TAPS + page.evaluate("[...taps.values()]"))[-TAPS:]
        result = f"median {statistics.median(taps):.0f} ms, slowest {taps[-1]:.0f} ms"
        yield f"a tap to its paint, CPU slowed {SLOWDOWN} times{where}", result, "within 100 ms"

        page.evaluate(_WATCH_FRAMES)
        for x, distance in [(345, -300), (45, 300)] * (PANS // 2):
            drag = {"x": x, "y": 350, "xDistance": distance, "speed": 300}
            devtools.send("Input.synthesizeScrollGesture", drag | {"gestureSourceType": "touch"})
        rate = f"{1000 / statistics.mean(page.evaluate('gaps')):.0f} frames/s"
        yield f"panning, CPU slowed {SLOWDOWN} times{where}", rate, "at least 50"


ROWS = {
    "load": first_load,
    "lighthouse": lighthouse,
    "touch": touch,
    "large": partial(touch, territories=LARGEST_BOARD),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    names = parser.parse_args().rows or ROWS
    if unknown := [name for name in names if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]!r}; choose from {', '.join(ROWS)}")
    expect.set_options(timeout=60_000)
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at the start.\n")
    print("| measure | result | target |\n|---|---|---|", flush=True)
    with (
        tempfile.TemporaryDirectory() as data,
        Serve(Path(data), "--app-dir", APP) as serve,
        sync_playwright() as playwright,
    ):
        for name in names:
            for cells in ROWS[name](playwright.chromium, serve.url):
                print(f"| {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main()
