"""Reads the board on a page, and touches it as a person would."""

_AT_REST = """async (badge) => {
  const frame = () => new Promise(requestAnimationFrame);
  let box, before;
  do {
    before = JSON.stringify(badge.getBoundingClientRect());
    await frame();
    await frame();
    box = badge.getBoundingClientRect();
  } while (before !== JSON.stringify(box));
  const surface = badge.closest(".board-surface");
  const map = surface.getBoundingClientRect();
  // Where the world wraps, the badge in view may be the one on the map's second copy.
  const echo = surface.querySelector(`.board-echo [data-beyond="${badge.dataset.territory}"]`);
  const middle = [map.x + map.width / 2, map.y + map.height / 2];
  const [{ e: x, f: y }] = [badge, echo ?? badge]
    .map((each) => each.getScreenCTM())
    .sort((a, b) => Math.abs(a.e - middle[0]) - Math.abs(b.e - middle[0]));
  const open = document.elementFromPoint(x, y) === surface;
  return { x, y, open, middle };
}"""
_READ = """(badges) => ({
  owners: badges.map((badge) => Number(badge.dataset.owner)),
  troops: badges.map((badge) => Number(badge.dataset.troops)),
})"""
# A drag that starts on a badge may draw a route instead of moving the map.
_CLEAR_OF_BADGES = """(badges, [x, y]) => {
  const places = badges.map((badge) => badge.getScreenCTM());
  const gap = ([x, y]) => Math.min(...places.map(({ e, f }) => Math.hypot(e - x, f - y)));
  const nearby = [0, -30, 30].flatMap((dx) => [0, -30, 30].map((dy) => [x + dx, y + dy]));
  return nearby.find((point) => gap(point) > 22) ?? [x, y];
}"""
# Longer than the part of a drag that decides whether the map coasts on.
_STANDSTILL_MS = 120


def badge(page, territory):
    return page.locator(f'.board [data-territory="{territory}"]')


def shown(page):
    """The owners and troops on the page's badges, in board order."""
    return page.locator(".board [data-territory]").evaluate_all(_READ)


def locate(page, territory):
    """Where the badge is once the camera rests, and whether a finger could reach it there."""
    return badge(page, territory).evaluate(_AT_REST)


def drag(page, start, shift):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + shift[0], start[1] + shift[1], steps=2)
    page.wait_for_timeout(_STANDSTILL_MS)
    page.mouse.up()


def tap(page, territory):
    """Taps the territory's badge, after dragging the map if it is out of sight or covered."""
    for _ in range(20):
        place = locate(page, territory)
        if place["open"]:
            page.touchscreen.tap(place["x"], place["y"])
            return
        x, y = place["middle"]
        # Never less than a drag takes, lest it count as a tap.
        start = page.locator(".board [data-lit]").evaluate_all(_CLEAR_OF_BADGES, [x, y])
        drag(page, start, (x - place["x"], y - place["y"] + 30 * (abs(x - place["x"]) < 30)))
    raise AssertionError(f"{territory} cannot be brought under a finger")


def lit_in_sight(page):
    """A lit territory that a finger can reach without moving the map."""
    lit = page.locator(".board [data-territory][data-lit]")
    territories = lit.evaluate_all("(badges) => badges.map((badge) => badge.dataset.territory)")
    return next(territory for territory in territories if locate(page, territory)["open"])
