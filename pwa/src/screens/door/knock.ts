import { screenToken } from "../../api/admission";
import { player } from "../../api/identity";
import { Refusal } from "../../api/refusal";
import { toast } from "../../design/toast";
import { readPasted } from "../../features/codes/readPasted";
import { signIn } from "../../features/codes/signIn";
import { navigate, path } from "../../platform/router";
import { t } from "./text";

/** Takes an invitation, a code to sign in with, a TV's code, or on a TV the game to show. */
export async function knock(typed: string): Promise<void> {
  const pasted = readPasted(typed);
  if (pasted.kind === "invite") return navigate(`${location.search}#invite=${pasted.code}`);
  if (pasted.kind === "game" && screenToken.value) return navigate(`/g/${pasted.gameId}/table`);
  if (pasted.kind === "unknown") throw new Refusal("CODE_NOT_FOUND");
  if (pasted.kind !== "secret") throw new Refusal("INVITATION_REQUIRED");
  await signIn(pasted.code);
  const game = path.value.match(/^\/g\/[^/]+/);
  if (player.value) goIn(player.value.name);
  else navigate(game ? `${game[0]}/table` : "/", { replace: true });
}

/** On to the page that the link was for, unless it was only for getting in. */
export function goIn(name: string): void {
  const wanted = ["/join", "/settings"].includes(path.value) ? "/" : path.value + location.search;
  navigate(wanted, { replace: true });
  toast(t("welcome", { name }));
}
