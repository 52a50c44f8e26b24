import { expect, test } from "vitest";
import { muster } from "../armies/figures";
import { world } from "../drawings.fixture";
import { badgesOf, distance, regionOf, scaled } from "../geometry";
import { stretched } from "../projection";
import { CHIP_HEIGHT, chipScale, chipWidth, placeChips } from "./chips";
import {
  BADGE_REACH,
  badgeBoxes,
  badgeRadius,
  boxAt,
  overlap,
  placeNames,
  troopsText,
} from "./layout";

const badges = badgesOf(world);
const SCALES = Array.from({ length: 60 }, (_, step) => 0.1 + step * 0.05);

function namer(language: string) {
  return (id: string) => regionOf(world, id)?.names[language] ?? "";
}

test("no badge hides another, at any zoom", () => {
  const pairs = badges.flatMap((a, i) => badges.slice(i + 1).map((b) => [a, b] as const));
  for (const scale of SCALES) {
    const meeting = pairs.filter(([a, b]) => {
      const radii = badgeRadius(world, scale, a) + badgeRadius(world, scale, b);
      return BADGE_REACH * radii > distance(a.at, b.at) * scale + 0.001;
    });
    expect(meeting).toEqual([]);
  }
});

test("with the whole world on a small phone a badge is still 17 pixels wide", () => {
  expect(2 * badgeRadius(world, 360 / 1720)).toBeGreaterThan(17);
});

test.each(["en", "nb", "pl"])("names never overlap, and close up all of them show", (language) => {
  for (const scale of SCALES) {
    const names = placeNames(world, scale, namer(language));
    expect(names.filter((a) => names.some((b) => a !== b && overlap(a, b)))).toEqual([]);
  }
  expect(placeNames(world, 1.1, namer(language))).toHaveLength(badges.length);
  expect(placeNames(world, 0.23, namer(language))).toEqual([]);
});

test("a board that is drawn as far out as Europe on a phone or a TV has its names", () => {
  expect(placeNames(world, 0.29, namer("en")).length).toBeGreaterThan(0.8 * badges.length);
});

test("no name and no odds cover a count or other odds, round any territory at any zoom", () => {
  for (const [scale, stretch] of [
    [0.21, 1.5],
    [0.23, 1.9],
    ...SCALES.filter((each, step) => each > 0.29 && (each < 0.8 || step % 10 === 0)).map((each) => [
      each,
      1,
    ]),
  ] as [number, number][]) {
    const drawing = stretched(world, stretch);
    const counts = badgeBoxes(drawing, scale);
    const size = chipScale(drawing, scale);
    const names = placeNames(drawing, scale, namer("pl"));
    expect(names.filter((name) => counts.some((count) => overlap(name, count)))).toEqual([]);
    for (const source of badges) {
      // More than any territory has for neighbours, and as close together as they can be.
      const targets = [...badges]
        .sort((a, b) => distance(a.at, source.at) - distance(b.at, source.at))
        .slice(1, 8)
        .map(({ territory }) => territory);
      const offsets = placeChips(drawing, scale, (id) =>
        targets.includes(id) ? "99%" : undefined,
      );
      const chips = badgesOf(drawing).flatMap(({ at }, index) => {
        const offset = offsets[index];
        if (!offset) return [];
        const centre = [
          at[0] * scale + offset[0] * size,
          at[1] * scale + offset[1] * size,
        ] as const;
        return boxAt(centre, scaled([chipWidth("99%"), CHIP_HEIGHT], size));
      });
      const covering = chips.filter((a) =>
        [...counts, ...chips].some((b) => a !== b && overlap(a, b)),
      );
      expect(chips.length).toBeGreaterThan(5);
      expect(covering, `${source.territory} at ${scale}`).toEqual([]);
    }
  }
}, 60_000);

test("a huge army is written short, and never rounded up", () => {
  const texts = [999, 1000, 1290, 99_999, 2_500_000].map(troopsText);
  expect(texts).toEqual(["999", "1k", "1.2k", "99k", "2M"]);
});

test("troops are mustered as tens, fives and ones, as far as there is room", () => {
  const [gun, horse, foot] = ["SYMBOL_ARTILLERY", "SYMBOL_CAVALRY", "SYMBOL_INFANTRY"];
  expect(muster(27, 8)).toEqual([gun, gun, horse, foot, foot]);
  expect(muster(1_000_000, 3)).toEqual([gun, gun, gun]);
});
