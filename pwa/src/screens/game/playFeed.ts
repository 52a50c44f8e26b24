import type { Feed } from "../../api/feed/feed";
import type { Outbox } from "../../api/feed/outbox";

/** As much of a feed as it takes to play a turn. */
export interface PlayFeed
  extends Pick<Feed, "id" | "game" | "moves" | "complete" | "shared" | "onMoves" | "play"> {
  outbox: Pick<Outbox, "waiting" | "resume">;
}
