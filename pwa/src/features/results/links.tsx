import { call } from "../../api/call";
import { backOff } from "../../api/connection";
import { player } from "../../api/identity";
import type { GameResult } from "../../api/types";
import { Button } from "../../design/Button";
import { RatingChange } from "./Rating";
import { t } from "./text";
import { useAnswer } from "./useAnswer";

/** A result is counted a moment after its game has ended. */
const TRIES_FOR_A_RESULT = 6;

/** Nothing, on a server where no rated game has been played. */
export function StandingsLink() {
  const { value } = useAnswer("", (signal) =>
    call("ListStandings", { page_size: 1 }, { signal, retries: 0 }),
  );
  if (!value?.has_people && !value?.has_programs) return null;
  return (
    <Button kind="quiet" icon="trophy" href={`/standings${value.has_people ? "" : "?programs=1"}`}>
      {t("standings")}
    </Button>
  );
}

/** Nothing, until the player has finished a game. */
export function RecordLink() {
  const id = player.value?.id ?? "";
  const { value } = useAnswer(id, async (signal) =>
    id ? call("GetRecord", { player_id: id }, { signal, retries: 0 }) : undefined,
  );
  if (!value?.games) return null;
  return (
    <Button icon="chart" href={`/players/${id}`}>
      {t("record")}
    </Button>
  );
}

/** What a rated game that has just ended did to the player's rating. */
export function NewRating({ gameId }: { gameId: string }) {
  const { value } = useAnswer(gameId, (signal) => resultOf(gameId, signal));
  if (!value?.rated) return null;
  return (
    <Button kind="quiet" icon="chart" href={`/players/${player.value?.id}`}>
      {t("rating.new", { rating: value.rating_after })} <RatingChange result={value} />
    </Button>
  );
}

async function resultOf(gameId: string, signal: AbortSignal): Promise<GameResult | undefined> {
  for (let tries = 0; tries < TRIES_FOR_A_RESULT; tries++) {
    const { results } = await call("ListResults", { player_id: "me" }, { signal });
    const result = results.find((each) => each.game_id === gameId);
    if (result) return result;
    await backOff(tries);
  }
  return undefined;
}
