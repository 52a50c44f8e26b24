import { expect, test } from "vitest";
import type { ChatMessage, Game, Move, Seat } from "../types";
import { Seating } from "./seating";
import { addresseeOf, mayRead, merged } from "./whispers";

const at = (second: number) => new Date(second * 1000).toISOString();

/** Each table is "Ann:a:red Cy:c:blue", of names, players and colours, and lasts ten seconds. */
function lobby(...tables: string[]): Seating {
  const moves = tables.map((table, index) => {
    const seats = table.split(" ").map((seat, place) => {
      const [name, player_id, color, team] = seat.split(":");
      return { number: place + 1, name, player_id, color, team: Number(team) } as Seat;
    });
    return { phase: "PHASE_LOBBY", time: at(10 * index), seats } as Move;
  });
  return new Seating({ seats: moves.at(-1)?.seats } as Game, moves);
}

const FIRST = "Ann:a:red Ben:a:blue Cy:c:green";
const TO_BEN = {
  ...{ seat: 3, name: "Cy", player_id: "c", time: at(5) },
  ...{ to_seat: 2, to_name: "Ben", to_player_id: "a" },
} as ChatMessage;

test.each([
  ["a shuffle", ["Ben:a:blue Cy:c:green Ann:a:red"], 1],
  ["a new name", ["Ann:a:red Bob:a:blue Cy:c:green"], 2],
  ["a new colour", ["Ann:a:red Ben:a:gray Cy:c:green"], 2],
  ["a new name and a removal", ["Ann:a:red Bob:a:blue Cy:c:green", "Bob:a:blue Cy:c:green"], 1],
  ["leaving and coming back", ["Ann:a:red ::blue Cy:c:green", "Ann:a:red Ben:a:gray"], 2],
  ["the seat's removal", ["Ann:a:red Cy:c:green"], undefined],
  ["a namesake in the seat", ["Ann:a:red Ben:d:blue Cy:c:green"], undefined],
])("a whisper follows its person through %s", (_, later, number) => {
  expect(lobby(FIRST, ...later).asItIs(addresseeOf(TO_BEN))?.number).toBe(number);
});

test("the next seat of the same phone does not inherit a removed seat's whispers", () => {
  const seating = lobby("Cy:c:green Ben:a:blue Ann:a:red", "Cy:c:green Ann:a:red");
  expect(mayRead({ ...TO_BEN, seat: 1 }, 2, seating)).toBe(false);
});

test("two seats of one name are told apart after a shuffle", () => {
  const seating = lobby("Ben:a:red Ben:a:blue Cy:c:green", "Ben:a:blue Ben:a:red Cy:c:green");
  expect([0, 1, 2].map((seat) => mayRead(TO_BEN, seat, seating))).toEqual([false, true, false]);
});

test("a whisper from release 1 is for whoever had its seat at the time", () => {
  const seating = lobby(FIRST, "Ben:a:blue Ann:a:red Cy:c:green");
  const old = { ...TO_BEN, to_name: "", to_player_id: "" };
  expect(seating.asItWas(addresseeOf(old))?.name).toBe("Ben");
  expect([1, 2].map((seat) => mayRead(old, seat, seating))).toEqual([true, false]);
});

test("messages that come again take their old places", () => {
  const list = (...ids: string[]) => ids.map((id) => ({ id }) as ChatMessage);
  expect(merged(list("9-2", "10-0"), list("9-10", "9-2"))).toEqual(list("9-2", "9-10", "10-0"));
});

const toTeam = (second: number) => ({ ...TO_BEN, to_seat: 0, to_team: 1, time: at(second) });
const readers = (second: number, seating: Seating) =>
  [0, 1, 2, 3].filter((seat) => mayRead(toTeam(second), seat, seating));

test("a team's message is for those who were on the team when it was sent", () => {
  const seating = lobby(
    "Ann:a:red:1 Ben:a:blue:2 Cy:c:green:1",
    "Ben:a:blue:1 Ann:a:red:2 Cy:c:green:1",
  );
  expect([readers(5, seating), readers(15, seating)]).toEqual([
    [2, 3],
    [1, 3],
  ]);
});

test("a seat that resigns keeps its team's earlier messages, and gets no more", () => {
  const seats = [{ team: 1, resigned: true }, { team: 2 }, { team: 1 }];
  const resignation = { time: at(10), events: [{ seat_resigned: { seat: 1 } }] } as Move;
  const seating = new Seating({ seats } as Game, [resignation]);
  expect([readers(5, seating), readers(15, seating)]).toEqual([[1, 3], [3]]);
});
