import { expect, test } from "vitest";
import type { Drawing } from "../../api/drawings/drawing";
import {
  confine,
  type Frame,
  fillScale,
  reveal,
  toScreen,
  type View,
  worldScale,
  wraps,
} from "../camera/view";
import { isles, world } from "../drawings.fixture";
import { badgesOf, distance, pointsOf } from "../geometry";
import { badgeRadius, boxAt, overlap } from "../layers/layout";
import { joined } from "../projection";
import { placeOnEdge } from "./berths";

const UPRIGHT = { width: 390, height: 580, covered: 0 };
/** The board's element on an upright phone, a small one, one on its side, and a desk. */
const FRAMES = [
  UPRIGHT,
  { width: 360, height: 380, covered: 0 },
  { width: 524, height: 390, covered: 0 },
  { width: 1080, height: 720, covered: 0 },
];

/** The territory, those nearest to it, and any beyond its gate. */
function around(drawing: Drawing, source: string): string[] {
  const [at = [0, 0]] = pointsOf(drawing, [source]);
  const near = [...drawing.territories].sort(
    (a, b) => distance(a.badge, at) - distance(b.badge, at),
  );
  const beyond = drawing.gates.filter(({ from }) => from === source).map(({ to }) => to);
  return [...near.slice(0, 7).map(({ id }) => id), ...beyond];
}

/** What is wrong with the edge in this view. */
function faults(base: Drawing, view: View, frame: Frame, lit: string[], aiming: boolean): string[] {
  const drawing = wraps(view, frame) ? joined(base) : base;
  const { overview, markers } = placeOnEdge(drawing, view, frame, lit, aiming);
  const size = 2 * badgeRadius(drawing, view.scale);
  const counts = badgesOf(drawing).map(({ territory, at }) => ({
    territory,
    ...boxAt(toScreen(view, frame, at), [size, size]),
  }));
  const inView = (box: typeof overview) =>
    box.left >= 0 &&
    box.right <= frame.width &&
    box.top >= frame.covered &&
    box.bottom <= frame.height;
  const controls = [overview, ...markers.map(({ box }) => box)];
  const reachable = [
    ...counts.filter(inView).map(({ territory }) => territory),
    ...markers.flatMap(({ territories }) => territories),
  ];
  return [
    ...lit.filter((id) => !reachable.includes(id)).map((id) => `${id} is hidden`),
    ...counts
      .filter((count) => controls.some((box) => overlap(box, count)))
      .map(({ territory }) => `${territory} is covered`),
    ...controls
      .filter((a) => !inView(a) || controls.some((b) => a !== b && overlap(a, b)))
      .map(() => "a control is out of reach"),
    ...markers
      .filter(({ territories, box }) => {
        const [x, y] = toScreen(view, frame, pointsOf(drawing, territories)[0] ?? [0, 0]);
        const [midX, midY] = [frame.width / 2, (frame.covered + frame.height) / 2];
        return (
          (x < 0 && box.left > midX) ||
          (x > frame.width && box.right < midX) ||
          (y < frame.covered && box.top > midY) ||
          (y > frame.height && box.bottom < midY)
        );
      })
      .map(({ territories }) => `the marker of ${territories[0]} is on the wrong side`),
  ];
}

const CASES = [
  ...FRAMES.map((size) => ({ name: "the world", ...size, drawing: world })),
  { name: "a flat world", ...UPRIGHT, drawing: { ...world, gates: [] } },
  { name: "two isles", ...UPRIGHT, drawing: isles },
];

test.each(CASES)(
  "on $name at $width by $height no target is hidden and no count covered, round any territory",
  (bare) => {
    const { drawing } = bare;
    const all = drawing.territories.map(({ id }) => id);
    const found = [bare, { ...bare, covered: 100 }].flatMap((frame) =>
      [worldScale(frame), fillScale(frame), 0.9, 2.4].flatMap((scale) =>
        all.flatMap((source) => {
          const lit = around(drawing, source);
          const start = confine({ x: 0, y: 0, scale: Math.max(scale, worldScale(frame)) }, frame);
          const view = reveal(start, frame, pointsOf(drawing, lit));
          return [
            ...faults(drawing, view, frame, lit, true),
            ...faults(drawing, start, frame, lit, true),
            ...faults(drawing, view, frame, all, false),
          ].map((fault) => `${source} at ${scale}, ${frame.covered} covered: ${fault}`);
        }),
      ),
    );
    expect(found).toEqual([]);
  },
  60_000,
);

test("a few hidden targets have a marker each, and many share one for each side", () => {
  const frame = { ...UPRIGHT, drawing: world };
  const view = confine({ x: -280, y: 0, scale: fillScale(frame) }, frame);
  const marked = (lit: string[], aiming: boolean) =>
    placeOnEdge(joined(world), view, frame, lit, aiming).markers.map(
      ({ territories }) => territories,
    );
  expect(marked(["egypt", "china", "siam"], true)).toEqual([["china"], ["siam"]]);
  expect(marked(["egypt", "china", "siam", "peru"], false)).toEqual([["peru"], ["china", "siam"]]);
  const [east] = placeOnEdge(joined(world), view, frame, ["siberia", "siam"], false).markers;
  expect(east).toMatchObject({ territories: { length: 2 }, angle: 0 });
});
