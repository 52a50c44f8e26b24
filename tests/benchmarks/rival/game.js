// The benchmark's game for boardgame.io: the same state and the same turn as ours.
const { INVALID_MOVE } = require("boardgame.io/core");

const highestFirst = (dice) => dice.sort((a, b) => b - a);

module.exports = {
  name: "conquest",
  // Its undo history would only slow it down, and we have none.
  disableUndo: true,
  setup: ({ ctx }, { owners, troops, names }) => ({
    owners,
    troops,
    reserve: 3,
    pile: [...names, "wild_1", "wild_2"],
    seats: ctx.playOrder.map((id) => ({ name: `Player ${id}`, cards: [] })),
  }),
  playerView: ({ G, playerID }) => ({
    ...G,
    pile: undefined,
    seats: G.seats.map((seat, i) => (String(i) === playerID ? seat : { ...seat, cards: [] })),
  }),
  moves: {
    place({ G, playerID }, territory) {
      if (G.owners[territory] !== Number(playerID) + 1 || !G.reserve) return INVALID_MOVE;
      G.troops[territory] += G.reserve;
      G.reserve = 0;
    },
    attack({ G, playerID, random }, source, target) {
      if (G.owners[source] !== Number(playerID) + 1 || G.troops[source] < 4) return INVALID_MOVE;
      const attack = highestFirst(random.D6(3));
      highestFirst(random.D6(2)).forEach((die, i) => {
        G.troops[attack[i] > die ? target : source] -= 1;
      });
    },
    endTurn({ G, events }) {
      G.reserve = 3;
      events.endTurn();
    },
  },
};
