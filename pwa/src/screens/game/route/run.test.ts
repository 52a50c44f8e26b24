import { signal } from "@preact/signals";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Command, Game, Move } from "../../../api/types";
import { move } from "../../../model/positions.fixture";
import type { GameSession } from "../session";
import { EMPTY } from "../turn/interaction";
import { along } from "../turn/route";
import { attacking, occupying } from "../turn/turn.fixture";
import { runRoute } from "./run";

const PATH = ["argentina", "peru", "brazil"];
const page = { hidden: false };

beforeEach(() => {
  vi.useFakeTimers();
  page.hidden = false;
  vi.stubGlobal("document", page);
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Runs a route whose battles are all won, and gives the kinds of the commands sent. */
async function run(answer: (session: GameSession) => Move | undefined): Promise<string[]> {
  const start = attacking("argentina:20");
  const later = [
    occupying("argentina:17 peru:3"),
    attacking("argentina:1 peru:19"),
    occupying("peru:16 brazil:3 argentina:1"),
  ];
  const sent: string[] = [];
  const [game, land] = [signal<Game>(start.game), signal(start.land)];
  const draft = signal(along(EMPTY, PATH));
  const session = {
    ...{ game, land, draft, route: signal(), sending: signal(false), remark: signal() },
    queue: { playing: signal(false), skip() {} },
    async send(command: Command): Promise<Move | undefined> {
      sent.push(...Object.keys(command));
      await Promise.resolve();
      ({ game: game.value, land: land.value } = later.shift() ?? start);
      if (command.attack)
        draft.value = along(EMPTY, PATH.slice(PATH.indexOf(command.attack.target)));
      return answer(session);
    },
  } as unknown as GameSession;
  await Promise.all([runRoute(session), runRoute(session), vi.runAllTimersAsync()]);
  expect(session.route.value).toBeUndefined();
  return sent;
}

test("a route is ordinary moves, played once however often it is started", async () => {
  expect(await run(() => move([]))).toEqual(["attack", "occupy", "attack"]);
});

test("nothing follows a refusal", async () => {
  expect(await run(() => undefined)).toEqual(["attack"]);
});

test("nothing follows a question to the defender, however soon it is answered", async () => {
  expect(await run(() => move([], { phase: "PHASE_DEFEND" }))).toEqual(["attack"]);
});

test("nothing follows Stop", async () => {
  const sent = await run(({ route }) => {
    route.value = undefined;
    return move([]);
  });
  expect(sent).toEqual(["attack"]);
});

test("nothing is played while the page is hidden", async () => {
  page.hidden = true;
  expect(await run(() => move([]))).toEqual(["attack"]);
});
