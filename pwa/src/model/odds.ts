/** Exact battle chances, worked out on the device so that a tap never waits for them. */

/** By attack dice, then defence dice: in how many ways the attacker loses 0, 1 or 2 troops. */
const WAYS = [
  [
    [15, 21],
    [55, 161],
  ],
  [
    [125, 91],
    [295, 420, 581],
  ],
  [
    [855, 441],
    [2890, 2611, 2275],
  ],
];

/** Leaving out what is rarer than this keeps huge battles quick, and changes no shown digit. */
const NEGLIGIBLE = 1e-15;

/** The chance of each number of troops. What is missing from 1 is the chance of defeat. */
export type Army = ReadonlyMap<number, number>;

/** The troops that take a territory, when each side rolls all that it may up to its dice. */
export function fight(army: Army, defenders: number, defenseDice = 2, attackDice = 3): Army {
  const won = new Map<number, number>();
  // By the troops on both sides, which every roll lowers: the attackers to their chance.
  const layers = new Map<number, Map<number, number>>();
  const add = (attacking: number, defending: number, chance: number) => {
    if (attacking <= 0) return;
    const layer = defending > 0 ? (layers.get(attacking + defending) ?? new Map()) : won;
    if (defending > 0) layers.set(attacking + defending, layer);
    layer.set(attacking, (layer.get(attacking) ?? 0) + chance);
  };
  for (const [troops, chance] of army) add(troops, defenders, chance);
  for (let total = Math.max(...layers.keys()); layers.size > 0; layers.delete(total--)) {
    for (const [attacking, chance] of layers.get(total) ?? []) {
      if (chance < NEGLIGIBLE) continue;
      const dice = Math.min(attacking, attackDice);
      const against = Math.min(total - attacking, defenseDice);
      const [pairs, all] = [Math.min(dice, against), 6 ** (dice + against)];
      WAYS[dice - 1]?.[against - 1]?.forEach((ways, lost) => {
        add(attacking - lost, total - attacking - pairs + lost, (chance * ways) / all);
      });
    }
  }
  return won;
}

/** Those of an army that can attack on from the territory that it has taken. */
export function leavingOne(army: Army): Army {
  return new Map([...army].map(([troops, chance]) => [troops - 1, chance]));
}

export function chanceOf(army: Army): number {
  return [...army.values()].reduce((sum, chance) => sum + chance, 0);
}

/** The mean of its troops, given that it has won. */
export function likelyTroops(army: Army): number {
  return [...army].reduce((sum, [troops, chance]) => sum + troops * chance, 0) / chanceOf(army);
}

/** Rounded to whole percents, but never to a promise: dice can always surprise. */
export function shownChance(chance: number): number {
  return Math.min(0.99, Math.max(0.01, Math.round(chance * 100) / 100));
}
