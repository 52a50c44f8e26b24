import { expect, test } from "vitest";
import page from "../../../../docs/dice.md?raw";
import type { Move } from "../../api/types";
import { checkDice } from "./check";
import { commitmentOf, drawer } from "./derivation";

const seed = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";
const seed_commitment = "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd";
const game = { seed, seed_commitment };

/** The faces are the page's vectors for this entropy, plus one. */
function log({ opening = [1, 5, 5], lastDefense = [6, 1] } = {}): Move[] {
  const events = [
    { entropy_added: { entropy: "tea" } },
    { entropy_added: { entropy: "blåbær" } },
    { opening_rolled: { dice: opening } },
    { dice_rolled: { attack: [6, 5, 2], defense: [6, 4] } },
    { dice_rolled: { attack: [2, 1, 1], defense: lastDefense } },
  ];
  return events.map((event, index) => ({ version: index + 1, events: [event] }) as Move);
}

function kept(...entropy: string[]) {
  return { commitment: seed_commitment, entropy };
}

test("it gives every test vector of docs/dice.md", () => {
  const rows = [...page.matchAll(/^\| `(\[.*\])` \| `(\w+)` \| (\d+) \| (\d+) \| ([\d ]+) \|$/gm)];
  expect(rows.length).toBeGreaterThan(5);
  expect(commitmentOf(seed)).toBe(seed_commitment);
  for (const [, entropy = "", purpose = "", first, bound, results = ""] of rows) {
    const draw = drawer(seed, JSON.parse(entropy), purpose);
    const length = Number(first) + results.split(" ").length;
    const drawn = Array.from({ length }, () => draw(Number(bound)));
    expect(drawn.slice(Number(first)).join(" ")).toBe(results);
  }
});

test.each([
  [undefined, "none"],
  [kept(), "saw"],
  [kept("tea"), "mixed"],
  [kept("blåbær"), "last"],
])("fair dice are vouched for only as far as this browser saw: %j", async (receipt, witness) => {
  expect(await checkDice(game, log(), receipt)).toEqual({ kind: "fair", dice: 13, witness });
});

test("an altered die is named with its move", async () => {
  expect(await checkDice(game, log({ lastDefense: [6, 2] }), kept())).toEqual({
    kind: "roll",
    version: 5,
    logged: [2, 1, 1, 6, 2],
    due: [2, 1, 1, 6, 1],
  });
  expect(await checkDice(game, log({ opening: [5, 1, 5] }), kept())).toMatchObject({ version: 3 });
});

test("another seed fails, also when the server has changed its commitment to match", async () => {
  const other = "ab".repeat(32);
  const swapped = { seed: other, seed_commitment: commitmentOf(other) };
  expect(await checkDice({ ...game, seed: other }, log(), undefined)).toEqual({ kind: "seed" });
  expect(await checkDice({ ...game, seed: "" }, log(), undefined)).toEqual({ kind: "seed" });
  expect(await checkDice(swapped, log(), kept())).toEqual({ kind: "seed" });
});

test("entropy that the server left out fails", async () => {
  expect(await checkDice(game, log(), kept("coffee"))).toEqual({ kind: "entropy" });
});
