import { call } from "../../../api/call";
import { mySeats } from "../../../api/identity";
import { Button } from "../../../design/Button";
import { GuardedButton } from "../../../design/GuardedButton";
import { useAttempt } from "../../../design/toast";
import { navigate } from "../../../platform/router";
import type { GameSession } from "../session";
import { t } from "../text";

export function EndingActions({ session }: { session: GameSession }) {
  const [busy, run] = useAttempt();
  const game = session.live;
  const replay = `/g/${game.id}/replay`;
  const rematch = async () =>
    navigate(`/g/${(await call("Rematch", { game_id: game.id })).game.id}`);
  return (
    <>
      <div class="controls-row">
        <Button kind="quiet" class="grow" icon="chart" href={`${replay}?tab=analysis`}>
          {t("ending.analysis")}
        </Button>
        <Button kind="quiet" class="grow" icon="dice" href={`${replay}?tab=dice`}>
          {t("ending.dice")}
        </Button>
      </div>
      <div class="controls-row">
        <Button class="grow" icon="play" href={replay}>
          {t("ending.replay")}
        </Button>
        {/* A player asks even for a rematch that is linked: that reopens a lobby which expired. */}
        {mySeats(game).length > 0 ? (
          <GuardedButton kind="primary" class="grow" busy={busy} onPress={() => run(rematch)}>
            {t(game.rematch_id ? "ending.toRematch" : "ending.rematch")}
          </GuardedButton>
        ) : (
          game.rematch_id && (
            <Button kind="primary" class="grow" href={`/g/${game.rematch_id}`}>
              {t("ending.toRematch")}
            </Button>
          )
        )}
      </div>
    </>
  );
}
