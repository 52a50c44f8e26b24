import { expect, test } from "vitest";
import type { Game } from "../api/types";
import { getsHints, hasCoach } from "./coaching";
import { position, seat } from "./positions.fixture";

const me = seat(1, { helped: false });
const bot = seat(2, { kind: "SEAT_KIND_BOT" });
const game = (more: Partial<Game>) =>
  position("", "", { seats: [me, bot], rules_version: 2, ...more }).game;

test("hints are for the one person in a game under way, by today's rules", () => {
  expect(getsHints(game({}), me)).toBe(true);
  expect(getsHints(game({}), undefined)).toBe(false);
  const others: Partial<Game>[] = [
    { seats: [me, bot, seat(3, { program: true })] },
    { rules_version: 1 },
    { round: 0 },
    { phase: "PHASE_FINISHED" },
  ];
  expect(others.filter((more) => getsHints(game(more), me))).toEqual([]);
});

test("a server of release 1 has no coach", () => {
  expect([hasCoach(game({})), hasCoach(game({ seats: [seat(1), bot] }))]).toEqual([true, false]);
});
