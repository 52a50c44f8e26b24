import { beforeEach, expect, test } from "vitest";
import { textsLoaded } from "../../i18n/catalog";
import { position } from "../../model/positions.fixture";
import { headline } from "./headline";

beforeEach(textsLoaded);

test.each([
  [{}, 1, "Ada, your turn"],
  [{ deserted: true }, 1, "Everyone is away, so the game waits"],
  [{ phase: "PHASE_CHOOSE_CAPITAL" }, 2, "Ada and Bo: choose a capital"],
  [{ phase: "PHASE_CHOOSE_CAPITAL" }, 3, "Choose your capitals"],
] as const)("%o with %i called: %s", (more, called, words) => {
  const { game } = position("", "", more);
  expect(headline(game, game, game.seats.slice(0, called))).toBe(words);
});
