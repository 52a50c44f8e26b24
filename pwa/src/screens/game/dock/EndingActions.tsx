import { useEffect, useState } from "preact/hooks";
import { call } from "../../../api/call";
import { mySeats } from "../../../api/identity";
import { refused } from "../../../api/refusal";
import { Button } from "../../../design/Button";
import { GuardedButton } from "../../../design/GuardedButton";
import { useAttempt } from "../../../design/toast";
import { hasCoach } from "../../../model/coaching";
import { navigate } from "../../../platform/router";
import type { GameSession } from "../session";
import { t } from "../text";

const LOOK_AGAIN_MS = 4000;

/** Whether the rematch is still there. The ended game's log does not tell of its being called off. */
function useRematchStands(id: string): boolean {
  const [lapsed, setLapsed] = useState("");
  useEffect(() => {
    if (!id) return;
    let tries = 0;
    const look = async () => {
      if (document.hidden) return;
      try {
        const { game } = await call("GetGame", { game_id: id }, { retries: 0 });
        if (game.phase !== "PHASE_LOBBY") clearInterval(timer);
        setLapsed(game.phase === "PHASE_FINISHED" && !game.winners.length ? id : "");
      } catch (error) {
        // It has expired, unless this is the first look: the link is made just before the lobby.
        if (tries++ && refused(error, "GAME_NOT_FOUND")) setLapsed(id);
      }
    };
    const timer = setInterval(look, LOOK_AGAIN_MS);
    void look();
    return () => clearInterval(timer);
  }, [id]);
  return !!id && lapsed !== id;
}

export function EndingActions({ session }: { session: GameSession }) {
  const [busy, run] = useAttempt();
  const game = session.live;
  const stands = useRematchStands(game.rematch_id);
  const replay = `/g/${game.id}/replay`;
  const rematch = async () =>
    navigate(`/g/${(await call("Rematch", { game_id: game.id })).game.id}`);
  return (
    <>
      <div class="controls-row">
        <Button kind="quiet" class="grow" icon="play" href={replay}>
          {t("ending.replay")}
        </Button>
        <Button kind="quiet" class="grow" icon="dice" href={`${replay}?tab=dice`}>
          {t("ending.dice")}
        </Button>
      </div>
      <div class="controls-row">
        {hasCoach(game) ? (
          <Button class="grow" icon="bulb" href={`/g/${game.id}/review`}>
            {t(mySeats(game).length > 0 ? "ending.review" : "ending.coach")}
          </Button>
        ) : (
          <Button class="grow" icon="chart" href={`${replay}?tab=analysis`}>
            {t("ending.analysis")}
          </Button>
        )}
        {/* A link, since the call Rematch would say yes. The lobby asks. */}
        {stands && !busy ? (
          <Button kind="primary" class="grow" href={`/g/${game.rematch_id}`}>
            {t("ending.toRematch")}
          </Button>
        ) : (
          mySeats(game).length > 0 && (
            <GuardedButton kind="primary" class="grow" busy={busy} onPress={() => run(rematch)}>
              {t("ending.rematch")}
            </GuardedButton>
          )
        )}
      </div>
    </>
  );
}
