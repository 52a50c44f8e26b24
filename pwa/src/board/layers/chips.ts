/** Where odds and pending troops stand: as near to their badge as leaves every count clear. */
import type { Drawing, Point } from "../../api/drawings/drawing";
import { badgesOf, scaled } from "../geometry";
import { badgeBoxes, badgeRadius, boxAt, overlap } from "./layout";

/** In a chip's own units, of which a badge's radius is at most 10. */
export const CHIP_HEIGHT = 13;
/** Chips and hits stay readable on the smallest badges. */
const SMALLEST = 1.1;
/** Over the badge first, since its name is usually under it. */
const SIDES: Point[] = [
  [0, -1],
  [0.5, -1],
  [-0.5, -1],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0.5, 1],
  [-0.5, 1],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];
const GAPS = [0.2, 4, 8, 14, 22, 32];

export function chipScale(drawing: Drawing, scale: number): number {
  return Math.max(SMALLEST, badgeRadius(drawing, scale) / 10);
}

export function chipWidth(text: string): number {
  return 8 + text.length * 5.9;
}

/** For each badge with a text, the way from its centre to its chip's, in the chip's units. */
export function placeChips(
  drawing: Drawing,
  scale: number,
  textOf: (territory: string) => string | undefined,
): (Point | undefined)[] {
  const size = chipScale(drawing, scale);
  const reach = (badgeRadius(drawing, scale) * 1.1) / size;
  const taken = badgeBoxes(drawing, scale);
  return badgesOf(drawing).map(({ territory, at }) => {
    const text = textOf(territory);
    if (!text) return undefined;
    const [x, y] = scaled(at, scale);
    const width = chipWidth(text);
    const boxOf = ([dx, dy]: Point) =>
      boxAt([x + dx * size, y + dy * size], scaled([width, CHIP_HEIGHT], size));
    const offsets = GAPS.flatMap((gap) =>
      SIDES.map(
        ([dx, dy]): Point => [dx * (reach + gap + width / 2), dy * (reach + gap + CHIP_HEIGHT / 2)],
      ),
    );
    const offset =
      offsets.find((each) => {
        const box = boxOf(each);
        const inside = box.left >= 0 && box.top >= 0 && box.right <= drawing.width * scale;
        return inside && !taken.some((other) => overlap(box, other));
      }) ?? offsets[0];
    if (offset) taken.push(boxOf(offset));
    return offset;
  });
}
