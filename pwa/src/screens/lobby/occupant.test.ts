import { expect, test } from "vitest";
import type { Seat } from "../../api/types";
import { followOccupant } from "./occupant";

/** Each seat is "name:colour". Bots are in lower case, and an open seat has no name. */
function table(seats: string): Seat[] {
  return seats.split(" ").map((seat, index) => {
    const [name = "", color] = seat.split(":");
    const person = /^[A-Z]/.test(name);
    const kind = `SEAT_KIND_${person ? "PLAYER" : name ? "BOT" : "OPEN"}`;
    return { number: index + 1, name, color, kind, player_id: person ? name[0] : "" } as Seat;
  });
}

test.each([
  ["a bot whose colour a guest takes", 2, "Ada:red uzon:green Bo:blue :pink opala:black", 2],
  ["a bot through a shuffle", 2, "uzon:blue Bo:green opala:black :pink Ada:red", 1],
  ["a bot that is removed", 2, "Ada:red opala:black Bo:green :pink", undefined],
  ["a guest with a new name and colour", 3, "Ada:red uzon:blue Bob:pink :green opala:black", 3],
  ["a guest whose seat another takes", 3, "Ada:red uzon:blue Cy:green :pink", undefined],
  ["an open seat whose colour is taken", 4, "Ada:red uzon:blue Bo:pink :green opala:black", 4],
  ["an open seat that is filled", 4, "Ada:red uzon:blue :green Cy:pink opala:black", undefined],
])("a sheet follows %s", (_, number, after, expected) => {
  const seat = table("Ada:red uzon:blue Bo:green :pink opala:black")[number - 1] as Seat;
  expect(followOccupant(seat, table(after))?.number).toBe(expected);
});
