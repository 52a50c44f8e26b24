import { beforeEach, expect, test } from "vitest";
import { forgetSightings, keepSightings, sightingsOf } from "../../api/feed/sightings";
import { keepReceipt, type Receipt, receipt, withEntropy } from "../../api/receipts";
import type { Game, Move } from "../../api/types";
import { pictureAfter } from "../../model/picture";
import { checkDice } from "./check";
import { witnessOf } from "./firsthand";
import { commitment, honestGame, move, roll } from "./game.fixture";

const { game, board, moves } = honestGame();

/** The game in play, as an honest server showed it after that move. */
function gameAt(version: number): Game {
  const { owners, troops } = pictureAfter(board, moves.slice(0, version));
  return { ...game, version, owners, troops, phase: "PHASE_ATTACK", seed: "" };
}

function watch(...shown: Move[]) {
  for (const each of shown) keepSightings(gameAt(each.version), [each], "live");
}

const verdict = (kept?: Partial<Receipt>) =>
  checkDice({
    ...honestGame(),
    seen: sightingsOf(game.id),
    receipt: kept && { commitment, entropy: [], ...kept },
  });

beforeEach(forgetSightings);

test("rolls that were seen live are counted apart from those read later", async () => {
  keepSightings(gameAt(5), moves.slice(0, 5), "read");
  watch(...moves.slice(5, 7));
  keepSightings(gameAt(7), moves.slice(0, 7), "read");
  keepSightings(game, moves, "read");
  expect(await verdict()).toMatchObject({ kind: "fair", rolls: { all: 5, live: 1, read: 3 } });
});

test("secrets that the final log reveals are no change", async () => {
  watch(move(9, "", { card_drawn: { seat: 2, card: "" } }));
  expect(await verdict()).toMatchObject({ kind: "fair" });
});

test("a log that was read before the rematch was linked is whole", async () => {
  const link = move(11, "", { rematch_created: { game_id: "H" } });
  keepSightings({ ...game, version: 11 }, [...moves.slice(9), link], "live");
  expect(await verdict()).toMatchObject({ kind: "fair" });
});

test.each([
  ["other faces", move(8, "china:1:1", roll("brazil", "china", "5 1", 0, 1)), "seen.dice"],
  ["another battle", move(8, "china:1:1", roll("peru", "china", "6 1", 0, 1)), "seen.dice"],
  ["other losses", move(8, "china:1:1", roll("brazil", "china", "6 1", 1, 0)), "seen.outcome"],
  ["another picture", move(8, "china:1:2", roll("brazil", "china", "6 1", 0, 1)), "seen.outcome"],
  ["another winner", move(10, "", { game_ended: { winners: [1] } }), "seen.outcome"],
  ["a roll that is gone", move(9, "", roll("peru", "china", "6 1", 0, 1)), "seen.removed"],
  ["no roll", move(8, ""), "seen.added"],
  ["more moves than the log has", move(12, ""), "seen.gone"],
])("a device that was shown %s says so", async (_, shown, kind) => {
  watch(shown);
  expect(await verdict()).toEqual({ kind, version: shown.version });
});

test("a false board beside true moves fails", async () => {
  keepSightings({ ...gameAt(5), troops: [9, 5, 1, 2] }, moves.slice(4, 5), "live");
  expect(await verdict()).toEqual({ kind: "seen.board", version: 5 });
});

test.each([0, 1])("a false move fails though the true one was shown too: %i", async (place) => {
  const lie = move(8, "china:1:1", roll("brazil", "china", "5 1", 0, 1));
  watch(...moves.slice(7, 8).toSpliced(place, 0, lie));
  expect(await verdict()).toEqual({ kind: "seen.dice", version: 8 });
});

test.each([
  [{ seed_commitment: "0".repeat(64) }, "seed"],
  [{ entropy: ["coffee", "blåbær"] }, "entropy"],
  [{ entropy: ["blåbær", "tea"] }, "entropy"],
  [{ entropy: ["tea", "blåbær", "cake"] }, "entropy"],
])("a game that was once shown with %j fails", async (change, kind) => {
  keepSightings(gameAt(4), [], "live");
  keepSightings({ ...gameAt(5), ...change }, [], "live");
  expect(await verdict()).toEqual({ kind });
});

test.each<[Partial<Receipt>, string]>([
  [{ commitment: "0".repeat(64) }, "seed"],
  [{ entropy: ["coffee"] }, "ownEntropy"],
  [{ entropy: ["tea"], after: [], started: true }, "entropy"],
])("a receipt that is not honoured fails: %j", async (kept, kind) => {
  expect(await verdict(kept)).toEqual({ kind });
});

test.each<[string, Partial<Receipt> | undefined, string]>([
  ["came after the end", undefined, "none"],
  ["came after the start", { late: true }, "late"],
  ["watched the lobby", { late: false }, "saw"],
  ["watched with release 1", {}, "saw"],
  ["joined", { entropy: ["tea"], after: [] }, "mixed"],
  ["started with release 1", { entropy: ["blåbær"] }, "mixed"],
  ["started, with a piece slipped in before its own", { entropy: ["blåbær"], after: [] }, "mixed"],
  ["started", { entropy: ["blåbær"], after: ["tea"], started: true }, "last"],
])("a device that %s vouches for no more than it knows", async (_, kept, witness) => {
  expect(await verdict(kept)).toMatchObject({ kind: "fair", witness });
});

test.each([
  [0, "last"],
  [1, "mixed"],
])("a start that was refused %i times has the last word: %s", async (refusals, witness) => {
  const lobby: Game = { ...game, id: witness, phase: "PHASE_LOBBY", entropy: ["tea"] };
  for (let i = 0; i < refusals; i++) {
    await expect(withEntropy(lobby, "start", () => Promise.reject("no"))).rejects.toBe("no");
  }
  const own = await withEntropy(lobby, "start", async (entropy) => entropy);
  expect(witnessOf(receipt(lobby), ["tea", own])).toBe(witness);
});

test.each([
  ["a rematch's lobby may have expired and reopened", "F", false, "fair"],
  ["a rematch that this device started keeps its seed", "F", true, "seed"],
  ["any other lobby keeps its seed", "", false, "seed"],
])("%s", async (id, origin_game_id, started, kind) => {
  const seed_commitment = "0".repeat(64);
  const lobby: Game = { ...gameAt(1), id, phase: "PHASE_LOBBY", origin_game_id, seed_commitment };
  keepReceipt(lobby);
  keepSightings(lobby, [], "live");
  if (started) await withEntropy(lobby, "start", async () => undefined);
  const kept = { receipt: receipt({ ...game, id }), seen: sightingsOf(id) };
  expect(await checkDice({ ...honestGame(), ...kept })).toMatchObject({ kind });
});
