import { banned, membersOnly, screenToken } from "../api/admission";
import { player } from "../api/identity";
import { server } from "../api/server";
import { lazyScreen } from "../design/lazy";
import { path } from "../platform/router";

export const door = lazyScreen(async () => (await import("../screens/door/DoorScreen")).DoorScreen);

/** Whether the server would refuse what this address shows. The address stays, for afterwards. */
export function isAtDoor(): boolean {
  if (banned.value || path.value === "/join") return true;
  if (player.value) return false;
  // Reading it makes the app ask whether the server is for members only.
  void server.value;
  const letIn = path.value === "/install" || (!!screenToken.value && path.value.endsWith("/table"));
  return membersOnly.value && !letIn;
}
