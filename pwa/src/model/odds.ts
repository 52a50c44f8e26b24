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

/**
 * The chance that `attackers` (not counting those that stay behind) take a territory, rolling all
 * they may against at most `defenseDice` dice.
 */
export function winChance(attackers: number, defenders: number, defenseDice = 2): number {
  // One map for each number of troops fallen on both sides: the attacker's losses to their chance.
  let layers = [new Map([[0, 1]]), new Map<number, number>(), new Map<number, number>()];
  let won = 0;
  for (let fallen = 0; layers.some((layer) => layer.size > 0); fallen++) {
    for (const [lost, chance] of layers[0] ?? []) {
      const attacking = attackers - lost;
      const defending = defenders - (fallen - lost);
      if (defending <= 0) won += chance;
      else if (attacking > 0 && chance > NEGLIGIBLE) {
        const dice = Math.min(attacking, 3);
        const against = Math.min(defending, defenseDice);
        const next = layers[Math.min(dice, against)];
        const all = 6 ** (dice + against);
        WAYS[dice - 1]?.[against - 1]?.forEach((ways, more) => {
          next?.set(lost + more, (next.get(lost + more) ?? 0) + (chance * ways) / all);
        });
      }
    }
    layers = [...layers.slice(1), new Map()];
  }
  return won;
}

/** Rounded to whole percents, but never to a promise: dice can always surprise. */
export function shownChance(chance: number): number {
  return Math.min(0.99, Math.max(0.01, Math.round(chance * 100) / 100));
}
