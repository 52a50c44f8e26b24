import { expect, test } from "vitest";
import page from "../../../../docs/dice.md?raw";
import type { Event, Move, Sparse } from "../../api/types";
import { checkDice } from "./check";
import { commitmentOf, drawer } from "./derivation";
import { commitment, honestGame, move, roll, seed } from "./game.fixture";

/** The verdict on the honest game with these moves in place of those that have their numbers. */
function withMoves(...others: Move[]) {
  const { moves, ...rest } = honestGame();
  for (const other of others) moves[other.version - 1] = other;
  return checkDice({ ...rest, moves });
}

/** The same, with the start's events from `index` on replaced as by `splice`. */
function withStart(index: number, removed: number, ...added: Sparse<Event>[]) {
  const evidence = honestGame();
  evidence.moves[2]?.events.splice(index, removed, ...(added as Event[]));
  return checkDice(evidence);
}

const conquest = (target: string, troops: number) => ({
  territory_conquered: { source: "peru", target, troops },
});
const placed = (seat: number, troops: Record<string, number>) => ({
  troops_placed: { seat, troops },
});
const moved = (target: string, troops: number) => ({
  troops_moved: { source: "peru", target, troops },
});
const winning = roll("peru", "brazil", "21 1", 0, 1);

test("it gives every test vector of docs/dice.md", () => {
  const rows = [...page.matchAll(/^\| `(\[.*\])` \| `(\w+)` \| (\d+) \| (\d+) \| ([\d ]+) \|$/gm)];
  expect(rows.length).toBeGreaterThan(5);
  expect(commitmentOf(seed)).toBe(commitment);
  for (const [, entropy = "", purpose = "", first, bound, results = ""] of rows) {
    const draw = drawer(seed, JSON.parse(entropy), purpose);
    const length = Number(first) + results.split(" ").length;
    const drawn = Array.from({ length }, () => draw(Number(bound)));
    expect(drawn.slice(Number(first)).join(" ")).toBe(results);
  }
});

test("an honest game checks out, also with the link to a rematch after its end", async () => {
  const fair = {
    kind: "fair",
    dice: 15,
    rolls: { all: 5, live: 0, read: 0, half: 0 },
    witness: "none",
  };
  expect(await withMoves()).toEqual(fair);
  expect(await withMoves(move(11, "", { rematch_created: { game_id: "H" } }))).toEqual(fair);
});

test.each<[string, Move, object]>([
  [
    "an altered die",
    move(5, "", roll("peru", "brazil", "652 65", 2, 0)),
    { kind: "roll", logged: [6, 5, 2, 6, 5], due: [6, 5, 2, 6, 4] },
  ],
  [
    "reversed losses",
    move(8, "brazil:2:2", roll("brazil", "china", "6 1", 1, 0)),
    { kind: "losses", logged: [1, 0], due: [0, 1] },
  ],
  [
    "a tie given to the attacker",
    move(5, "", roll("peru", "brazil", "652 64", 0, 2)),
    { kind: "losses", due: [1, 1] },
  ],
  [
    "four dice in attack",
    move(5, "", roll("peru", "brazil", "6652 4", 0, 1)),
    { kind: "diceCount", territory: "peru", dice: 4 },
  ],
  [
    "three dice in defence",
    move(5, "", roll("peru", "brazil", "65 642", 1, 1)),
    { kind: "diceCount", territory: "brazil", dice: 3 },
  ],
  [
    "two dice for one defender",
    move(6, "", roll("peru", "brazil", "1 21", 1, 0)),
    { kind: "diceCount", territory: "brazil", dice: 2, troops: 1 },
  ],
  [
    "a die for the troop that must stay",
    move(8, "", roll("japan", "china", "6 1", 0, 1)),
    { kind: "diceCount", territory: "japan", dice: 1, troops: 1 },
  ],
  [
    "a roll against no dice, which only skips some",
    move(5, "", roll("peru", "brazil", "652 ", 0, 0)),
    { kind: "diceCount", dice: 0 },
  ],
  [
    "a battle within one army",
    move(8, "", roll("peru", "brazil", "6 1", 0, 1)),
    { kind: "battle" },
  ],
  ["a conquest with no roll", move(6, "", conquest("brazil", 2)), { kind: "conquest" }],
  [
    "a conquest with a defender left",
    move(5, "", roll("peru", "brazil", "652 64", 1, 1), conquest("brazil", 3)),
    { kind: "conquest" },
  ],
  [
    "a conquest of another territory than was beaten",
    move(6, "", winning, conquest("china", 2)),
    { kind: "conquest", territory: "china" },
  ],
  [
    "a conquest passed off as a claim",
    move(9, "japan:2:1", { territory_claimed: { seat: 2, territory: "japan" } }),
    { kind: "conquest", territory: "japan" },
  ],
  [
    "a second deal",
    move(9, "", { territories_dealt: { owners: [2, 2, 2, 2] } }),
    { kind: "conquest" },
  ],
  ["a won battle with no conquest", move(6, "brazil:1:0", winning), { kind: "unconquered" }],
  [
    "a beaten defender brought back",
    move(6, "", winning, placed(1, { brazil: 1 })),
    { kind: "unconquered" },
  ],
  ["too few moving in", move(6, "", winning, conquest("brazil", 1)), { kind: "troops" }],
  ["losses refunded", move(9, "china:1:2", placed(1, { china: 1 })), { kind: "troops" }],
  ["troops taken by a placement", move(9, "", placed(2, { peru: -1 })), { kind: "troops" }],
  ["troops placed on a rival's land", move(4, "", placed(2, { china: 1 })), { kind: "troops" }],
  ["troops moved to a rival", move(7, "", moved("china", 1)), { kind: "troops" }],
  ["a territory left empty", move(7, "", moved("brazil", 7)), { kind: "troops" }],
  [
    "a picture that spares the attacker",
    move(5, "brazil:1:1", roll("peru", "brazil", "652 64", 1, 1)),
    { kind: "picture", territory: "peru", logged: 10, due: 9 },
  ],
  ["troops lost with no roll", move(9, "peru:2:5"), { kind: "picture", logged: 5, due: 6 }],
  ["a picture with another owner", move(9, "japan:2:1"), { kind: "owner", territory: "japan" }],
  ["entropy after the start", move(9, "", { entropy_added: {} }), { kind: "lateEntropy" }],
  ["a second start", move(9, "", { game_started: { troops: 9 } }), { kind: "order" }],
  ["a roll after the end", move(11, "", winning), { kind: "order" }],
  ["an unknown territory", move(9, "atlantis:1:1"), { kind: "unreadable" }],
  ["a roll with no fields", move(9, "", { dice_rolled: {} }), { kind: "unreadable" }],
  [
    "two events in one",
    move(6, "", winning, { ...conquest("brazil", 2), ...moved("china", 1) }),
    { kind: "unreadable" },
  ],
  ["a log with no end", move(10, ""), { kind: "cutShort" }],
  ["another winner", move(10, "", { game_ended: { winners: [1] } }), { kind: "final" }],
])("%s fails, and its move is named", async (_, false_, fault) => {
  expect(await withMoves(false_)).toMatchObject({ ...fault, version: false_.version });
});

test("a roll that is removed with its losses shifts the dice after it", async () => {
  expect(await withMoves(move(5, ""))).toMatchObject({ kind: "roll", version: 6 });
});

test.each([
  ["left out", [1, 2, 3, 4, 5, 6, 7, 8, 10], { kind: "order", version: 9 }],
  ["swapped", [1, 2, 3, 4, 6, 5], { kind: "order", version: 5 }],
  ["repeated", [1, 2, 3, 4, 5, 5], { kind: "order", version: 6 }],
  ["cut off", [1, 2, 3, 4, 5], { kind: "cutShort", version: 5 }],
  ["all withheld", [], { kind: "cutShort", version: 0 }],
])("moves that are %s fail", async (_, versions, fault) => {
  const { moves, ...rest } = honestGame();
  const served = versions.flatMap((version) => moves[version - 1] ?? []);
  expect(await checkDice({ ...rest, moves: served })).toEqual(fault);
});

test.each<[string, Parameters<typeof withStart>]>([
  ["given to a loser", [4, 1, { first_seat_chosen: { seat: 3 } }]],
  ["taken with a tie unsettled", [3, 1]],
  ["taken with no roll", [2, 2]],
  ["taken with no roll and no word", [2, 3]],
  ["rolled for with swapped seats", [3, 1, { opening_rolled: { seats: [3, 2], dice: [6, 1] } }]],
  ["rolled for without a seat", [2, 1, { opening_rolled: { seats: [1, 2], dice: [1, 5] } }]],
  ["rolled for again", [5, 0, { opening_rolled: { seats: [1, 2, 3], dice: [1, 4, 3] } }]],
  ["not rolled for again with missions", [5, 0, { mission_dealt: { seat: 1 } }]],
  ["played by another seat", [7, 1, { turn_started: { seat: 1, troops: 3 } }]],
])("a first turn that is %s fails", async (_, splice) => {
  expect(await withStart(...splice)).toEqual({ kind: "opening", version: 3 });
});

test("with missions, a seat that resigned in the setup is left out of the second roll", async () => {
  const second = [
    { mission_dealt: { seat: 1 } },
    { seat_resigned: { seat: 3 } },
    { opening_rolled: { seats: [1, 2], dice: [1, 4] } },
    { first_seat_chosen: { seat: 2 } },
  ];
  expect(await withStart(7, 0, ...second)).toMatchObject({ kind: "fair", dice: 17 });
});

test("an altered opening die fails", async () => {
  const altered = { opening_rolled: { seats: [1, 2, 3], dice: [5, 1, 5] } };
  expect(await withStart(2, 1, altered)).toMatchObject({ kind: "roll", version: 3 });
});

test.each([
  [{ seed: "ab".repeat(32) }, "seed"],
  [{ seed: "" }, "seed"],
  [{ troops: [6, 3, 1, 9] }, "final"],
  [{ owners: [2, 2, 2, 2] }, "final"],
])("a finished game shown with %j fails", async (change, kind) => {
  const { game, ...rest } = honestGame();
  expect(await checkDice({ ...rest, game: { ...game, ...change } })).toMatchObject({ kind });
});

test("a log with other entropy or another commitment than its game fails", async () => {
  const coffee = move(2, "", { entropy_added: { entropy: "coffee" } });
  expect(await withMoves(coffee)).toEqual({ kind: "entropy" });
  const evidence = honestGame();
  Object.assign(evidence.moves[0]?.events[0]?.game_created ?? {}, { seed_commitment: "0" });
  expect(await checkDice(evidence)).toEqual({ kind: "seed" });
});
