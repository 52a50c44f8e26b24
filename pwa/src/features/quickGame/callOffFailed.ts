import { call } from "../../api/call";
import { Refusal } from "../../api/refusal";
import { failedStarts } from "./quickGame";

/** Calls off the lobbies that a failed "Play now" has left. A game that did start stays. */
export async function callOffFailed(): Promise<void> {
  for (const request of failedStarts.peek()) {
    try {
      // The repeat names the lobby, also if the first answer was lost.
      const { game } = await call("CreateGame", request);
      await call("ChangeTable", { game_id: game.id, command: { call_off: {} } });
    } catch (error) {
      if (error instanceof Refusal && error.passing) return;
    }
    failedStarts.value = failedStarts
      .peek()
      .filter(({ request_id }) => request_id !== request.request_id);
  }
}
