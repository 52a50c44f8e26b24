import type { Territory } from "../../api/types";

export type Arm = Territory["symbol"];

/** Each is drawn in a square of 48, standing on its lower edge. */
export const FIGURES: Partial<Record<Arm, string>> = {
  SYMBOL_INFANTRY:
    "M19.5 3.5l1.5-3 1.5 3H27l-.6 6 2.8 1.5h-2.7q.3 3.2-2 4.4l4 1.6 3.2 5.4.8-12.4.8-9.5 1 9.5.7 1-.7 19.5.9 6.5h-3.7l.2-10-3.7-3.5-.5 6.5 1.2 2.5-.7 10.5 2.8 1.2V47H15v-2.8l2.6-1.2 1-10.5-1.4-.5 1.6-4.5-3.6-.5q-1.4-4.5 0-9l5.6-2.6q-2-1.7-1.4-5.4zM23.2 33.5L21.7 44h2.8z",
  SYMBOL_CAVALRY:
    "M20 1.5h4.5l-.3 3.5 1.8 1h-1.8q0 2.4-1.4 3.2l2.4 1.6 3.2-2.3L33 .5l1 .5-3.6 9.6-5.2 4.2.3 4.2 3.5.3q2-7 7.5-8.5l1.2-2.6 1.3 3 6.5 7.5-2 2.6-5-2.6q-.3 5-2.5 9l5.5 2.3-1 7.5-2.6-.5.5-5-5.4-.3-1 11.8 2 .7V47H7v-2.6l2.2-.9-1-8 2.3-3.7q-1.8-3.3-1-7Q7 27 6.5 33 3 31.5 2.5 28.5 5 27 5.5 23.5 7 19.5 12 20l6-.3q-.6-6.7 1.8-10.2-.8-4 .2-8zM16 32l-4 4.5.8 7.5h15.8l-.4-11.5q-2.2.7-4 .7l.3 2.8h-4l.2-3z",
  SYMBOL_ARTILLERY:
    "M6 24.5a2.4 2.4 0 1 1 2.5-3.3q1-2.2 3.5-3L41 10l.6-1.2 3-.7 2.2 7.6-3 1-1.2-.7-13.4 5.8A13 13 0 1 1 12.6 38.6L4 47H.5v-3L11 34q0-3.6 1.6-6.4Q9.5 27.3 8.3 24zM23 25a9.2 9.2 0 0 0-6.4 3.7l5.2 3.2 1.2-.7zM25 25v6.2l1.2.7 5.2-3.2A9.2 9.2 0 0 0 25 25zM15.6 30.4a9.2 9.2 0 0 0 0 7.4l5.3-3v-1.2zM32.4 30.4l-5.3 3.2v1.2l5.3 3a9.2 9.2 0 0 0 0-7.4zM16.6 39.5a9.2 9.2 0 0 0 6.4 3.7V37l-1.2-.6zM31.4 39.5l-5.2-3.1-1.2.6v6.2a9.2 9.2 0 0 0 6.4-3.7z",
};

const WORTH: readonly [Arm, number][] = [
  ["SYMBOL_ARTILLERY", 10],
  ["SYMBOL_CAVALRY", 5],
  ["SYMBOL_INFANTRY", 1],
];

/** The fewest figures that make up `troops`, the largest first, and no more than `room`. */
export function muster(troops: number, room: number): Arm[] {
  const figures: Arm[] = [];
  let left = troops;
  for (const [arm, worth] of WORTH) {
    for (; left >= worth && figures.length < room; left -= worth) figures.push(arm);
  }
  return figures;
}
