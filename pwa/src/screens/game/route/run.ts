import { territoryName } from "../../../i18n/names";
import type { GameSession } from "../session";
import { attackOf } from "../turn/interaction";
import { pathOf, prospects } from "../turn/route";
import { nextOrder, type Order } from "./orders";
import { t } from "./text";

/** After each conquest: time to see it, and to press Stop. */
const PAUSE_MS = 350;

/** Plays the drafted route move by move, for as long as `session.route` is this one. */
export async function runRoute(session: GameSession): Promise<void> {
  if (session.route.peek() || session.sending.peek()) return;
  session.queue.skip();
  const [game, land, draft] = [session.game.peek(), session.land.peek(), session.draft.peek()];
  const path = pathOf(draft);
  if (path.length < 2) return;
  const plan = { path, chance: prospects(game, land, draft).at(-1)?.chance ?? 0 };
  const running = () => session.route.peek() === path;
  let order: Order = { command: attackOf(land, draft, true) };
  let attacked = "";
  session.route.value = path;
  while ("command" in order) {
    attacked = order.command.attack?.target ?? attacked;
    const played = await session.send(order.command);
    // The attacker must see what the defender chose, however soon the answer comes.
    const asked = played?.phase === "PHASE_DEFEND";
    if (played && order.command.attack) await new Promise((go) => setTimeout(go, PAUSE_MS));
    await shown(session);
    if (!running()) return;
    order =
      played && !asked && !document.hidden
        ? nextOrder(session.game.peek(), session.land.peek(), session.draft.peek(), plan, attacked)
        : { halt: "choice" };
  }
  session.route.value = undefined;
  if (order.halt !== "choice") {
    session.remark.value = { text: t(order.halt, { name: territoryName(order.territory) }) };
  }
}

async function shown({ queue }: GameSession): Promise<void> {
  let unsubscribe = () => {};
  await new Promise<void>((resolve) => {
    unsubscribe = queue.playing.subscribe((playing) => playing || resolve());
  });
  unsubscribe();
}
