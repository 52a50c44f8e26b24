import { expect, test } from "vitest";
import type { Game, Mission } from "../../api/types";
import { position, seat } from "../../model/positions.fixture";
import { progressOf } from "./goal";

function progress(holdings: string, mission: Mission) {
  const { game, land } = position(holdings, "japan:1 ural:1", {
    seats: [seat(1, { mission }), seat(2), seat(3)],
  });
  return progressOf(game, land, 1);
}

test("a continent of the holder's choice is the one with least left to take", () => {
  const mission = { continents: { continents: ["australia"], any_others: 1 } };
  expect(progress("indonesia:1 peru:1 brazil:1 argentina:1", mission)).toMatchObject([
    { subject: "australia", have: 1, need: 4 },
    { subject: "south_america", missing: ["venezuela"] },
  ]);
});

test("only territories with two troops count toward the eighteen", () => {
  expect(progress("peru:2 brazil:1", { territories: { count: 18, min_troops: 2 } })).toMatchObject([
    { have: 1, need: 18 },
  ]);
});

test("destroying an army lists what it still holds", () => {
  expect(progress("peru:2", { destroy_seat: 2 })[0]?.missing.sort()).toEqual(["japan", "ural"]);
});

test("in Capitals, losing one's own shows apart from the count", () => {
  const seats = [
    seat(1, { capital: "siam" }),
    seat(2, { capital: "peru" }),
    seat(3, { capital: "ural" }),
  ];
  const rules = { mode: "MODE_CAPITALS" } as Game["rules"];
  const { game, land } = position("peru:1", "", { seats, rules, capitals_to_win: 3 });
  expect(progressOf(game, land, 1)).toMatchObject([
    { have: 1, need: 3 },
    { kind: "ownCapital", have: 0 },
  ]);
});
