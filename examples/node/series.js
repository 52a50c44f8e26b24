// Plays a series against the built-in bots: node series.js [ADDRESS] [GAMES] [LEVEL] [ROUNDS]

import { Connection, Refusal } from "./kamchatka.js";

const [address = "localhost:50051", games = "3", level = "easy", rounds = "50"] =
  process.argv.slice(2);
const server = new Connection(address);

// `legal` lists all that would be accepted, so this needs to know no rule.
function choose({ legal, owners, troops, viewer_seat }, territories) {
  const place = (id) => territories.findIndex((territory) => territory.id === id);
  const count = (id) => troops[place(id)];
  const onFront = (id) =>
    territories[place(id)].neighbors.some((n) => owners[place(n)] !== viewer_seat);

  if (legal.trades.length) return { trade: { cards: legal.trades[0].cards } };
  if (legal.place) {
    const [strongest] = legal.place.territories.filter(onFront).sort((a, b) => count(b) - count(a));
    return { place: { troops: { [strongest]: legal.place.troops } } };
  }
  if (legal.occupy_troops) return { occupy: { troops: legal.occupy_troops } };
  const lead = ({ source, target }) => count(source) - count(target);
  const [best] = legal.attacks
    .flatMap(({ sources, targets }) =>
      sources.flatMap((source) => targets.map((target) => ({ source, target }))),
    )
    .sort((a, b) => lead(b) - lead(a));
  return best && lead(best) > 1 ? { attack: { ...best, blitz: true } } : { end_turn: {} };
}

async function playGame(territories) {
  const { game: lobby } = await server.call("CreateGame", {
    rules: { setup: "SETUP_AUTOMATIC", round_limit: Number(rounds) },
    seats: [{ kind: "SEAT_KIND_PLAYER" }, { kind: "SEAT_KIND_BOT", bot: level }],
  });
  const game_id = lobby.id;
  await server.call("StartGame", { game_id, entropy: crypto.randomUUID() });
  let played = 0;
  for await (let game of server.watch(game_id)) {
    // The stream repeats what the answers to its own moves have already shown.
    if (game.version <= played) continue;
    while (game.legal) {
      const command = choose(game, territories);
      ({ game } = await server.call("Play", { game_id, command, expected_version: game.version }));
    }
    if (game.phase === "PHASE_FINISHED") return game;
    played = game.version;
  }
}

// Programs branch on the reason, and show the sentence to people.
async function showARefusal() {
  try {
    await server.call("CreateGame", { seats: [{ kind: "SEAT_KIND_PLAYER" }] });
  } catch (error) {
    if (error.reason !== "IMPOSSIBLE_RULES") throw error;
    console.log(
      `A game for one is refused with ${error.reason} (${error.metadata.field}): ${error.message}`,
    );
  }
}

try {
  await server.createPlayer("Node");
  await showARefusal();
  const { board } = await server.call("GetBoard", { board_id: "world" });
  let wins = 0;
  for (let number = 1; number <= Number(games); number++) {
    const game = await playGame(board.territories);
    const won = game.winners.includes(game.viewer_seat);
    wins += won;
    console.log(`Game ${number} (${game.id}): ${won ? "won" : "lost"} in round ${game.round}`);
  }
  console.log(`Won ${wins} of ${games} against ${level}`);
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  console.error(`${error.reason}: ${error.message}`);
  process.exitCode = 1;
} finally {
  server.close();
}
