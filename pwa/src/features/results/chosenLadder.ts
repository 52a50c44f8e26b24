import { query } from "../../platform/router";

/** It is in the address, so that a season has a link, and a player's page can lead back to it. */
export function chosenLadder() {
  const [since, until] = [query("since") ?? "", query("until") ?? ""];
  return { programs: query("programs") ?? "", since, until };
}
