import type { Board, Event, Game, Move, Sparse } from "../../api/types";

export const seed = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";
export const commitment = "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd";

const territories = ["peru", "brazil", "japan", "china"].map((id) => ({ id }));
const player = { kind: "SEAT_KIND_PLAYER" } as const;

/** Faces as "652 64", and losses as the attacker's and the defender's. */
export function roll(source: string, target: string, faces: string, ...losses: [number, number]) {
  const [attack, defense] = faces.split(" ").map((side) => [...side].map(Number));
  const [attacker_losses, defender_losses] = losses;
  return { dice_rolled: { source, target, attack, defense, attacker_losses, defender_losses } };
}

/** Changes as "peru:2:8", which is the territory, its owner and its troops. */
export function move(version: number, changed: string, ...events: Sparse<Event>[]): Move {
  const changes = [...changed.matchAll(/(\w+):(\d+):(\d+)/g)].map(
    ([, territory, owner, troops]) => ({
      territory,
      owner: Number(owner),
      troops: Number(troops),
    }),
  );
  return { version, events, changes, seats: [] } as unknown as Move;
}

/** A short honest game. Its faces are the vectors of docs/dice.md for this entropy, plus one. */
export function honestGame() {
  const moves = [
    move(
      1,
      "",
      { game_created: { seed_commitment: commitment } },
      { seats_changed: { seats: [player, player, player] } },
    ),
    move(2, "", { entropy_added: { entropy: "tea" } }),
    move(
      3,
      "peru:2:1 brazil:1:2 japan:3:1 china:1:2",
      { entropy_added: { entropy: "blåbær" } },
      { game_started: { troops: 4 } },
      { opening_rolled: { seats: [1, 2, 3], dice: [1, 5, 5] } },
      { opening_rolled: { seats: [2, 3], dice: [6, 1] } },
      { first_seat_chosen: { seat: 2 } },
      { territories_dealt: { owners: [2, 1, 3, 1] } },
      { troops_placed: { seat: 1, troops: { brazil: 1, china: 1 } } },
      { turn_started: { seat: 2, troops: 3 } },
    ),
    move(
      4,
      "peru:2:10",
      { cards_traded: { seat: 2, troops: 4, bonus_territory: "peru" } },
      { troops_placed: { seat: 2, troops: { peru: 7 } } },
    ),
    move(5, "peru:2:9 brazil:1:1", roll("peru", "brazil", "652 64", 1, 1)),
    move(6, "peru:2:7 brazil:2:2", roll("peru", "brazil", "21 1", 0, 1), {
      territory_conquered: { source: "peru", target: "brazil", troops: 2 },
    }),
    move(7, "peru:2:6 brazil:2:3", {
      troops_moved: { source: "peru", target: "brazil", troops: 1 },
    }),
    move(8, "china:1:1", roll("brazil", "china", "6 1", 0, 1)),
    move(9, "", { seat_resigned: { seat: 1 } }),
    move(10, "", { seat_resigned: { seat: 3 } }, { game_ended: { winners: [2] } }),
  ];
  const game = {
    ...{ id: "G", version: 10, phase: "PHASE_FINISHED", winners: [2] },
    ...{ seed, seed_commitment: commitment, entropy: ["tea", "blåbær"] },
    ...{ owners: [2, 2, 3, 1], troops: [6, 3, 1, 1] },
  } as Game;
  return { game, board: { territories } as Board, moves };
}
