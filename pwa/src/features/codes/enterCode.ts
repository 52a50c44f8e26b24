import { call } from "../../api/call";
import { player } from "../../api/identity";
import { Refusal, refused } from "../../api/refusal";
import { confirm } from "../../design/confirm";
import { toast } from "../../design/toast";
import { navigate } from "../../platform/router";
import { readPasted } from "./readPasted";
import { signIn, unansweredSignIn } from "./signIn";
import { t } from "./text";

/** The box that was typed in. Any code works in each, and this decides only what is unclear. */
export interface Box {
  expects: "game" | "secret";
  /** Comes before the app goes elsewhere. */
  close?(): void;
  /** The game whose seat codes the box takes itself. */
  seats?: { gameId: string; take(code: string): Promise<void> };
}

/** Does what the code is for: opens a game, offers a seat, or signs in. */
export async function enterCode(typed: string, box: Box): Promise<void> {
  const pasted = readPasted(typed);
  if (pasted.kind === "seat") return offerSeat(pasted.gameId, pasted.code, box);
  if (pasted.kind === "secret") return enterSecret(pasted.code, box);
  if (pasted.kind === "invite" && !player.value) {
    box.close?.();
    return navigate(`/join#invite=${pasted.code}`);
  }
  if (pasted.kind !== "game") {
    throw new Refusal(box.expects === "game" ? "GAME_NOT_FOUND" : "CODE_NOT_FOUND");
  }
  const { game } = await call("GetGame", { game_id: pasted.gameId || "-" });
  box.close?.();
  navigate(`/g/${game.id}`);
}

async function offerSeat(gameId: string, code: string, box: Box): Promise<void> {
  if (gameId === box.seats?.gameId) return box.seats.take(code);
  box.close?.();
  navigate(`/g/${gameId}#seat=${code}`);
}

async function enterSecret(code: string, box: Box): Promise<void> {
  const asking = { anonymous: true, retries: 2 };
  const found = await call("FindCode", { code }, asking).catch((error: unknown) => {
    // Release 1 cannot find codes, and its seat codes cannot be found. A lost reply spends a code.
    const mayStillWork = refused(error, "CODE_NOT_FOUND") && (box.seats || unansweredSignIn.value);
    if (!mayStillWork && !refused(error, "ROUTE_NOT_FOUND")) throw error;
  });
  if (found?.game_id) return offerSeat(found.game_id, code, box);
  if (!found && box.seats && !unansweredSignIn.value) return box.seats.take(code);
  const present = player.value;
  if (present && present.id === found?.player?.id) {
    box.close?.();
    return toast(t("signIn.already", { name: present.name }));
  }
  if (present) {
    const text = t("signIn.replaces", { name: present.name });
    const title = found?.player ? t("signIn.as", { name: found.player.name }) : t("signIn.other");
    if (!(await confirm({ title, text, action: t("signIn.switch"), danger: true }))) return;
  }
  await signIn(code);
  box.close?.();
  navigate("/", { replace: true });
  toast(t("signIn.done", { name: player.value?.name ?? "" }));
}
