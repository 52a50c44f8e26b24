import type { TurnReview } from "../../api/types";
import { percent } from "../../i18n/format";
import { isFaulty } from "./marks";
import { t } from "./text";

/** Less luck than this, in one turn, is not worth a word. */
const NOTABLE_LUCK = 0.02;

/** What each plan was worth before the dice, since luck could make a mistake look as good. */
export function Chances({ turn, team }: { turn: TurnReview; team: boolean }) {
  const { chance_before, chance_after, chance_better, luck, loss } = turn;
  const played = isFaulty(turn) ? chance_better - loss : chance_after - luck;
  const figures: [string, number][] = [
    [t("chance.before"), chance_before],
    [t("chance.played"), Math.max(0, Math.min(played, 1))],
  ];
  if (isFaulty(turn)) figures.push([t("side.better"), chance_better]);
  const fortune = t(luck > 0 ? "lucky" : "unlucky", { chance: percent(chance_after) });
  return (
    <div>
      <h2>{t(team ? "chance.team" : "chance")}</h2>
      <dl class="lesson-chances">
        {figures.map(([name, chance]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{percent(chance)}</dd>
          </div>
        ))}
      </dl>
      <p class="hint">
        {t("chance.average")} {Math.abs(luck) >= NOTABLE_LUCK && fortune}
      </p>
    </div>
  );
}
