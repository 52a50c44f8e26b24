import type { Drawing, Region } from "../api/drawings/drawing";

export { world } from "../api/drawings/world.fixture";

function island(id: string, left: number): Region {
  const path = `M${left} 50l100 0 0 100-100 0 0-100z`;
  const box = [left, 50, left + 100, 150] as const;
  return {
    id,
    names: { en: id },
    continent: "isles",
    badge: [left + 50, 100],
    posts: [],
    box,
    path,
  };
}

/** Two squares on a tall sea, with nothing in common with the world. */
export const isles: Drawing = {
  width: 400,
  height: 800,
  continents: [
    { id: "isles", bonus: 1, label: [200, 400], waters: "", names: { en: "Isles" }, tint: 0 },
  ],
  names: { en: "Isles" },
  credit: "",
  divides: "",
  walls: "",
  lanes: [],
  gates: [],
  territories: [island("west", 50), island("east", 250)],
};

/** Squares of 150 in rows, named by their numbers. The second one's badge crowds the first's. */
export function grid(columns: number, rows: number): Drawing {
  const territories = Array.from({ length: columns * rows }, (_, index): Region => {
    const [left, top] = [50 + (index % columns) * 150, 50 + Math.floor(index / columns) * 150];
    const x = left + ([140, 5][index] ?? 75);
    return {
      ...island(String(index), left),
      path: `M${left} ${top}l150 0 0 150-150 0z`,
      box: [left, top, left + 150, top + 150],
      badge: [x, top + 75],
    };
  });
  return { ...isles, width: 100 + columns * 150, height: 100 + rows * 150, territories };
}
