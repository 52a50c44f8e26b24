import { expect, test } from "vitest";
import { chanceOf, fight, shownChance } from "./odds";

function winChance(attackers: number, defenders: number, defenseDice = 2): number {
  return chanceOf(fight(new Map([[attackers, 1]]), defenders, defenseDice));
}

/** J. A. Osborne, "Markov Chains for the RISK Board Game Revisited" (2003), table 3. */
const OSBORNE = [
  [0.417, 0.106, 0.027, 0.007, 0.002, 0.0, 0.0, 0.0, 0.0, 0.0],
  [0.754, 0.363, 0.206, 0.091, 0.049, 0.021, 0.011, 0.005, 0.003, 0.001],
  [0.916, 0.656, 0.47, 0.315, 0.206, 0.134, 0.084, 0.054, 0.033, 0.021],
  [0.972, 0.785, 0.642, 0.477, 0.359, 0.253, 0.181, 0.123, 0.086, 0.057],
  [0.99, 0.89, 0.769, 0.638, 0.506, 0.397, 0.297, 0.224, 0.162, 0.118],
  [0.997, 0.934, 0.857, 0.745, 0.638, 0.521, 0.423, 0.329, 0.258, 0.193],
  [0.999, 0.967, 0.91, 0.834, 0.736, 0.64, 0.536, 0.446, 0.357, 0.287],
  [1.0, 0.98, 0.947, 0.888, 0.818, 0.73, 0.643, 0.547, 0.464, 0.38],
  [1.0, 0.99, 0.967, 0.93, 0.873, 0.808, 0.726, 0.646, 0.558, 0.48],
  [1.0, 0.994, 0.981, 0.954, 0.916, 0.861, 0.8, 0.724, 0.65, 0.568],
];

test("the chances equal Osborne's table in all 100 cells", () => {
  const chances = OSBORNE.map((row, a) =>
    row.map((_, d) => Number(winChance(a + 1, d + 1).toFixed(3))),
  );
  expect(chances).toEqual(OSBORNE);
});

test("a defender who rolls one die is fought one troop at a time", () => {
  expect(winChance(1, 3, 1)).toBeCloseTo((15 / 36) ** 3, 12);
});

test("huge battles lose nothing to the cases that are left out", () => {
  expect(winChance(5000, 1000)).toBeCloseTo(1, 9);
  expect(winChance(1000, 5000)).toBeCloseTo(0, 9);
});

test("no battle is shown as certain or hopeless", () => {
  expect([winChance(40, 1), winChance(1, 40), winChance(10, 10)].map(shownChance)).toEqual([
    0.99, 0.01, 0.57,
  ]);
});
