import type { ComponentChildren } from "preact";
import type { Feed } from "../../api/feed/feed";
import type { Board, Game } from "../../api/types";
import { Choice } from "../../design/forms/Choice";
import { Icon } from "../../design/Icon";
import { DiceCheck } from "../../features/fairness/DiceCheck";
import { refusalText } from "../../i18n/refusals";
import type { Analysis } from "./analysis/analysis";
import { LuckReport } from "./analysis/LuckReport";
import type { Points } from "./analysis/ownPoints";
import { MEASURES, type Measure } from "./analysis/series";
import { TurningPoints } from "./analysis/TurningPoints";
import { Moves } from "./Moves";
import { Players } from "./Players";
import type { Playhead } from "./playhead";
import { hasSights } from "./sight";
import { t } from "./text";

const ICONS = { players: "cards", moves: "list", analysis: "chart", dice: "dice" } as const;
export type Tab = keyof typeof ICONS;
export const TABS = Object.keys(ICONS) as Tab[];

interface TabsProps {
  open: Tab | undefined;
  onPick(tab: Tab): void;
  /** Links that stand in the same row. */
  children: ComponentChildren;
}

export function Tabs({ open, onPick, children }: TabsProps) {
  return (
    <div class="replay-tabs">
      {TABS.map((tab) => (
        <button key={tab} type="button" aria-expanded={tab === open} onClick={() => onPick(tab)}>
          <Icon name={ICONS[tab]} />
          {t(`tab.${tab}`)}
        </button>
      ))}
      {children}
    </div>
  );
}

interface Props {
  tab: Tab;
  feed: Feed;
  game: Game;
  board: Board;
  playhead: Playhead;
  analysis: Analysis;
  points: Points;
  measure: Measure;
  onMeasure(measure: Measure): void;
}

export function Pane(props: Props) {
  const { tab, feed, game, board, playhead, analysis, points, measure, onMeasure } = props;
  const finished = game.phase === "PHASE_FINISHED";
  const { result, error } = analysis;
  const missing = error ? refusalText(error) : t(finished ? "analysing" : "analysisLater");
  const measures = MEASURES.map((value) => ({
    value,
    label: t(value === "chance" ? "choose.chance" : `measure.${value}`),
    disabled: value === "chance" && !result?.turns.length,
  }));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keys must be able to scroll it.
    <section key={tab} class="replay-pane stack" aria-label={t(`tab.${tab}`)} tabIndex={0}>
      {tab === "players" && <Players game={game} board={board} picture={playhead.picture.value} />}
      {tab === "moves" && <Moves playhead={playhead} secrets={finished} sights={hasSights(game)} />}
      {tab === "analysis" && (
        <>
          <Choice
            label={t("chart")}
            hideLabel
            value={measure}
            options={measures}
            onChange={onMeasure}
          />
          <TurningPoints points={points} seats={game.seats} playhead={playhead} />
          <p class="hint">{result ? t("estimate") : missing}</p>
        </>
      )}
      {tab === "dice" && (
        <>
          <DiceCheck feed={feed} game={game} onShow={(move) => playhead.seek(move)} />
          {result ? (
            <LuckReport luck={result.luck} teams={result.team_luck} seats={game.seats} />
          ) : (
            <p class="hint">{missing}</p>
          )}
        </>
      )}
    </section>
  );
}
