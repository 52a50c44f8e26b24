"""Render the app's PNG icons from pwa/public/icon.svg."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

PUBLIC = Path(__file__).parent.parent / "pwa" / "public"


def main() -> None:
    tile = (PUBLIC / "icon.svg").read_text()
    square = tile.replace(' clip-path="url(#tile)"', "")
    # A launcher may cut away all but a circle of 80%, so the art stands back from the edge.
    maskable = square.replace('viewBox="0 0 96 96"', 'viewBox="-12 -12 120 120"')
    # Android draws only the shape of a notification's badge.
    badge = tile.replace('fill="#12545c"', 'fill="none"')
    icons = {"apple-touch": (square, 180), "badge": (badge, 96)}
    for size in (192, 512):
        icons |= {f"any-{size}": (tile, size), f"maskable-{size}": (maskable, size)}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, (svg, size) in icons.items():
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(f'<body style="margin: 0; display: grid">{svg}')
            page.screenshot(path=PUBLIC / "icons" / f"{name}.png", omit_background=True)


if __name__ == "__main__":
    main()
