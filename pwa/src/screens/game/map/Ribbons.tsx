import { Race } from "../../../board/armies/Race";
import { ClockNote } from "../../../features/clock/Clock";
import { describeEndVote } from "../../../features/narration/endVote";
import { describeRound } from "../../../features/narration/words";
import { shareToWin } from "../../../model/share";
import type { GameSession } from "../session";
import { t } from "../text";

/** What holds for the whole table for a while. It has a row of its own, above the map. */
export function Ribbons({ session, first }: { session: GameSession; first?: string }) {
  const { round, last_round, rules, phase } = session.game.value;
  const last = phase !== "PHASE_FINISHED" && round > 0 && (last_round || rules?.round_limit);
  const vote = describeEndVote(session.live);
  const share = phase !== "PHASE_FINISHED" && round > 0 ? shareToWin(session.game.value) : 0;
  return (
    <div class="ribbons">
      {first && <p>{first}</p>}
      {!!last && (
        <p data-last={last === round}>
          {last === round ? t("round.last") : describeRound(round, last)}
        </p>
      )}
      {share > 0 && <Race picture={session.picture.value} need={share} />}
      {vote && <p>{vote}</p>}
      <ClockNote game={session.live} />
    </div>
  );
}
