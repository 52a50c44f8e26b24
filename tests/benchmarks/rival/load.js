// node load.js PLAN: plays as tests/benchmarks/throughput.py does, and prints moves a second.
// It speaks the socket protocol itself, since the stock client would also run every move locally.
const { setTimeout: sleep } = require("node:timers/promises");
const { io } = require("socket.io-client");

const plan = JSON.parse(process.argv[2]);
let seen = 0;

function connect(matchID, playerID) {
  const socket = io(`${plan.url}/conquest`, { transports: ["websocket"], forceNew: true });
  socket.emit("sync", matchID, playerID, undefined, plan.fronts.length);
  return new Promise((resolve) => socket.once("sync", () => resolve(socket)));
}

async function open() {
  const reply = await fetch(`${plan.url}/games/conquest/create`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ numPlayers: plan.fronts.length, setupData: plan.position }),
  });
  const { matchID } = await reply.json();
  (await connect(matchID, undefined)).on("update", () => seen++);
  return [matchID, await connect(matchID, "0")];
}

const round = plan.fronts.flatMap(([source, target], seat) =>
  [["place", source], ...Array(plan.attacks).fill(["attack", source, target]), ["endTurn"]].map(
    ([type, ...args]) => ({ type: "MAKE_MOVE", payload: { type, args, playerID: String(seat) } }),
  ),
);

function play([matchID, socket]) {
  const move = (version) => {
    const action = round[version % round.length];
    socket.emit("update", action, version, matchID, action.payload.playerID);
  };
  socket.on("update", (_, state) => move(state._stateID));
  move(0);
}

async function main() {
  const games = [];
  for (let i = 0; i < plan.games; i++) games.push(await open());
  games.forEach(play);
  await sleep(plan.warm_up_seconds * 1000);
  const [before, start] = [seen, performance.now()];
  await sleep(plan.seconds * 1000);
  console.log(((seen - before) * 1000) / (performance.now() - start));
  process.exit(0);
}

main();
