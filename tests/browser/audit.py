"""Holds a screen to axe, and to a layout in which nothing overflows, overlaps or is too small."""

import os
from itertools import product
from pathlib import Path

from tests.browser.chromium import store

AXE = Path(__file__).parents[2] / "pwa" / "node_modules" / "axe-core" / "axe.min.js"
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js")
SIZES = [(360, 640), (390, 844), (844, 390), (1440, 900)]
# Each size gets one language, the longest on the smallest. With FULL_AUDIT=1, each gets all three.
VIEWS = list(
    product(["pl", "nb", "en"], SIZES)
    if os.environ.get("FULL_AUDIT")
    else zip(["pl", "nb", "pl", "en"], SIZES, strict=True)
)

# A test's clock fakes requestAnimationFrame. A ResizeObserver still waits for a real frame.
_SETTLE = """async () => {
  for (let frame = 0; frame < 3; frame++) {
    await new Promise((drawn) => new ResizeObserver(drawn).observe(document.documentElement));
  }
  await document.fonts.ready;
  const ending = document.getAnimations().filter((a) => a.effect.getTiming().iterations < 99);
  await Promise.allSettled(ending.map((animation) => animation.finished));
}"""
_AXE = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.flatMap(
  ({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`)
)"""


def audit(page):
    """Checks the screen as it stands, and leaves it at its size, in English and in light."""
    original = page.viewport_size
    faults = []
    for language, (width, height) in VIEWS:
        _speak(page, language)
        page.set_viewport_size({"width": width, "height": height})
        faults += [f"{width}x{height} {language}: {fault}" for fault in layout_faults(page)]
    _speak(page, "en")
    page.set_viewport_size(original)
    for theme in ("dark", "light"):
        store(page, "theme", theme)
        faults += [f"{theme}: {fault}" for fault in axe_faults(page)]
    assert not faults, "\n".join(faults)


def layout_faults(page):
    page.evaluate(_SETTLE)
    return page.evaluate(LAYOUT_FAULTS.read_text())


def axe_faults(page):
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(AXE.read_text())
    page.evaluate(_SETTLE)
    return page.evaluate(_AXE)


def _speak(page, language):
    store(page, "language", language)
    page.locator(f"html[lang={language}]").wait_for(state="attached")
