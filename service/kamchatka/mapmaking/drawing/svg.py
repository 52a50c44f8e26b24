"""A board as one SVG picture, in the app's light colours."""

import math
from collections.abc import Iterator
from html import escape

from kamchatka.boards.drawing import Drawing, Lane
from kamchatka.boards.identity import DrawnBoard
from kamchatka.mapmaking.drawing.labels import wrapped

_TINTS = ("#c9a646", "#d9826c", "#5f9bcb", "#b98553", "#66ab7c", "#ad83bd")
_SEA, _SHALLOWS, _PAPER = "#b4d4d7", "#cfe7ea", "#faf5ea"
_INK, _LINE, _LANE, _CLIFFS, _WALL = "#1d2a2e", "#2c2a26", "#24454e", "#4f4a40", "#8c2f23"
# XML has no way to write these, even escaped.
_UNWRITABLE = dict.fromkeys((0xFFFE, 0xFFFF), 0xFFFD)


def picture(drawn: DrawnBoard) -> str:
    drawing = drawn.drawing
    size = f'width="{drawing.width}" height="{drawing.height}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size}'
            f' viewBox="0 0 {drawing.width} {drawing.height}" fill-rule="evenodd"'
            ' stroke-linecap="round" stroke-linejoin="round" text-anchor="middle"'
            ' font-family="system-ui, sans-serif" font-weight="600">',
            f"<title>{_plain(drawing.names['en'])}</title>",
            f'<rect {size} fill="{_SEA}"/>',
            *_compass(drawing.compass),
            *_land(drawing),
            *(part for lane in (*drawing.lanes, *drawing.gates) for part in _lane(lane)),
            *_lettering(drawn),
            "</svg>\n",
        ]
    )


def _compass(at: tuple[int, ...]) -> Iterator[str]:
    if not at:
        return
    yield f'<g transform="translate({at[0]} {at[1]})" opacity="0.3" stroke="{_LANE}">'
    yield '<circle r="44" fill="none"/>'
    for angle in (45, 135, 225, 315, 0, 90, 180, 270):
        turn = f'transform="rotate({angle}) scale({0.6 if angle % 90 else 1})"'
        yield f'<path d="M0-64 9-9 0 0z" fill="{_SEA}" {turn}/>'
        yield f'<path d="M0-64-9-9 0 0z" fill="{_LANE}" {turn}/>'
    yield "</g>"


def _land(drawing: Drawing) -> Iterator[str]:
    tints = {continent.id: _TINTS[continent.tint] for continent in drawing.continents}
    for continent in drawing.continents:
        tint = tints[continent.id]
        fill = _mixed(tint, _SHALLOWS, 0.08)
        yield f'<path d="{continent.waters}" fill="{fill}" stroke="{tint}" stroke-width="2.8"/>'
    land = "".join(territory.path for territory in drawing.territories)
    yield f'<path d="{land}" fill="{_CLIFFS}" transform="translate(0.8 3)"/>'
    for territory in drawing.territories:
        fill = _mixed(tints[territory.continent], _PAPER, 0.62)
        yield f'<path d="{territory.path}" fill="{fill}"/>'
    yield _stroke(land, _LINE, 1.25, 'stroke-opacity="0.62"')
    yield _stroke(drawing.divides, _LINE, 5.6)
    yield _stroke(drawing.divides, "#f7efdc", 2.6)
    yield _stroke(drawing.walls, _WALL, 5)
    yield _stroke(drawing.walls, _WALL, 11, 'stroke-dasharray="4 6" stroke-linecap="butt"')


def _lane(lane: Lane) -> Iterator[str]:
    x0, y0, x1, y1, x2, y2 = lane.curve
    curve = f"M{x0} {y0}Q{x1} {y1} {x2} {y2}"
    yield _stroke(curve, _LANE, 4, "" if lane.one_way else 'stroke-dasharray="0 7"')
    if lane.one_way:
        angle = math.degrees(math.atan2(y2 - y1, x2 - x1))
        place = f"translate({x2} {y2}) rotate({angle:.0f})"
        yield f'<path d="M5 0-10 8-10-8z" fill="{_LANE}" transform="{place}"/>'


def _lettering(drawn: DrawnBoard) -> Iterator[str]:
    drawing = drawn.drawing
    for continent in drawing.continents:
        x, y = continent.label
        for above, line in enumerate(reversed(wrapped(continent.names["en"]))):
            yield _text(line.upper(), x, y - 8 - 28 * above, 26)
        yield _disc(x, y + 26, 21, _mixed(_TINTS[continent.tint], _PAPER, 0.5))
        yield _text(f"+{continent.bonus}", x, y + 33, 20)
    for territory in drawing.territories:
        x, y = territory.badge
        yield _disc(x, y, 13, _PAPER)
        for below, line in enumerate(wrapped(territory.names["en"])):
            yield _text(line, x, y + 28 + 14 * below, 14)
    for gate in drawing.gates:
        name = drawn.board.name(drawn.board.index[gate.target])
        yield _text(name, gate.curve[4], gate.curve[5] - 10, 14)
    yield _text(drawing.credit, drawing.width // 2, drawing.height - 10, 13)


def _stroke(path: str, color: str, width: float, more: str = "") -> str:
    return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}" {more}/>'


def _disc(x: int, y: int, radius: int, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{_LINE}"/>'


def _text(text: str, x: int, y: int, size: int) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{_INK}">{_plain(text)}</text>'


def _plain(text: str) -> str:
    return escape(text.translate(_UNWRITABLE))


def _mixed(color: str, base: str, share: float) -> str:
    channels = zip(bytes.fromhex(color[1:]), bytes.fromhex(base[1:]), strict=True)
    return "#" + bytes(round(a * share + b * (1 - share)) for a, b in channels).hex()
