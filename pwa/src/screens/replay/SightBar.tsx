import type { Game } from "../../api/types";
import { Emblem } from "../../board/armies/Emblem";
import { Icon } from "../../design/Icon";
import { attempt } from "../../design/toast";
import { seatName } from "../../features/narration/words";
import { hasSights, type Sight } from "./sight";
import { t } from "./text";

/** Above the map of a game under fog: whose sight it shows, and after the end a choice of that. */
export function SightBar({ game, sight }: { game: Game; sight: Sight }) {
  if (!game.rules?.fog) return null;
  if (!hasSights(game)) {
    return <p class="replay-sight hint">{t(game.viewer_seat ? "sight.own" : "sight.none")}</p>;
  }
  const shown = game.seats[sight.shown.value - 1];
  const loading = sight.wanted.value !== sight.shown.value;
  return (
    <div class="replay-sight">
      {shown ? <Emblem color={shown.color} size={22} /> : <Icon name="eye" />}
      <select
        class="field"
        aria-label={t("sight")}
        aria-keyshortcuts="V"
        value={sight.wanted.value}
        onChange={({ currentTarget }) => attempt(() => sight.choose(Number(currentTarget.value)))}
      >
        <option value={0}>{t("sight.whole")}</option>
        {sight.seats.map((seat) => (
          <option key={seat} value={seat}>
            {t("sight.of", { name: seatName(game.seats, seat) })}
          </option>
        ))}
      </select>
      {loading && <small class="soft">{t("sight.loading")}</small>}
      <span class="visually-hidden" aria-live="polite">
        {shown ? t("sight.of", { name: seatName(game.seats, shown.number) }) : t("sight.whole")}
      </span>
    </div>
  );
}
