import { call } from "../../../api/call";
import { confirm } from "../../../design/confirm";
import { sketchOf } from "../../../features/coach/Sketch";
import { strokesOf, territoriesOf } from "../../../features/coach/strokes";
import { t } from "../../../features/coach/text";
import { textsLoaded } from "../../../i18n/catalog";
import type { GameSession } from "../session";

/** The rest of a long plan is for later, and would pull the camera from its start. */
const STEPS_IN_VIEW = 4;

/** Asks the coach, and the player first if that would mark the game as helped. */
export async function takeHint(session: GameSession): Promise<void> {
  await textsLoaded();
  const question = { title: t("hint.ask"), text: t("hint.marks"), action: t("hint.show") };
  if (!session.me.peek()?.helped && !(await confirm(question))) return;
  // A second call changes nothing, so it may be repeated.
  const { steps, version } = await call("TakeHint", { game_id: session.live.id }, { retries: 4 });
  const strokes = strokesOf("better", steps, session.board, session.live);
  const first = strokes.filter(
    ({ step }, index) => index === 0 || step.kind !== "STEP_KIND_FORTIFY",
  );
  const territories = territoriesOf(first.slice(0, STEPS_IN_VIEW));
  const focus = { territories, enclose: territories.length > 0 };
  // The server has not been told of an attack that was ended, and may advise going on with it.
  const attacks = steps.some(({ kind }) => kind === "STEP_KIND_ATTACK");
  if (attacks && session.step.peek() === "fortify") session.endAttack(false);
  session.takenHint.value = { version, strokes, focus, overlay: sketchOf(strokes) };
}
