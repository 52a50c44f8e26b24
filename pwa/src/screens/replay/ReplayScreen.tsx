import { useEffect, useMemo, useState } from "preact/hooks";
import { drawingOf } from "../../api/drawings/drawings";
import type { Feed } from "../../api/feed/feed";
import { sightReader } from "../../api/feed/sightReader";
import { mySeats } from "../../api/identity";
import { seatsSeenBy } from "../../api/secrets";
import type { Board as BoardData, Game } from "../../api/types";
import { Emblem } from "../../board/armies/Emblem";
import { Board } from "../../board/Board";
import { Button, IconButton } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { attempt } from "../../design/toast";
import { Dice } from "../../features/dice/Dice";
import { hasCoach } from "../../model/coaching";
import { wide } from "../../platform/media";
import { navigate, query } from "../../platform/router";
import { useTitle } from "../../platform/title";
import { useAnalysis } from "./analysis/analysis";
import { Chart } from "./analysis/Chart";
import { pointsFor } from "./analysis/ownPoints";
import { chartedSeats, type Measure } from "./analysis/series";
import { ForkSheet } from "./ForkSheet";
import { useKeys } from "./keys";
import { Pane, TABS, Tabs } from "./Panes";
import { Playhead } from "./playhead";
import { ShareSheet } from "./ShareSheet";
import { SightBar } from "./SightBar";
import { hasSights, Sight } from "./sight";
import { captionStep, type ReplayStep, spanStep } from "./step";
import { Transport } from "./Transport";
import { t } from "./text";
import "./replay.css";

/** Safari refuses more than a hundred changes of address in ten seconds. */
const ADDRESS_DELAY_MS = 250;

function linkedMove(): number | undefined {
  const move = Number.parseInt(query("move") ?? "", 10);
  return Number.isNaN(move) ? undefined : move;
}

function Caption({ step, playhead }: { step: ReplayStep; playhead: Playhead }) {
  const [timeline, version] = [playhead.timeline.value, playhead.version.value];
  const seat = timeline.at(version).seats[(timeline.moves[version - 1]?.seat ?? 0) - 1];
  return (
    <div class="replay-caption" aria-live={playhead.playing.value ? "off" : "polite"}>
      {seat && <Emblem color={seat.color} size={26} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys must be able to scroll it. */}
      <p class="grow" tabIndex={0}>
        {step.words}
      </p>
      <Dice key={version} rolls={step.rolls} />
    </div>
  );
}

function Replay({ feed, game, board }: { feed: Feed; game: Game; board: BoardData }) {
  const playhead = useMemo(() => new Playhead(board, feed.moves, linkedMove()), [feed]);
  const [picked, setPicked] = useState(() => TABS.find((each) => each === query("tab")));
  const [wanted, setMeasure] = useState<Measure>("chance");
  const [sheet, setSheet] = useState<"share" | "fork">();
  const charted = useMemo(() => chartedSeats(game), [game]);
  const analysis = useAnalysis(game);
  const sight = useMemo(() => new Sight(playhead, sightReader(game.id)), [playhead]);
  const sighted = hasSights(game);
  const nextSight = useMemo(() => () => attempt(() => sight.next()), [sight]);
  useKeys(playhead, sighted ? nextSight : undefined);
  useEffect(() => {
    const linked = Number(query("sight"));
    if (sighted && sight.seats.includes(linked)) void attempt(() => sight.choose(linked));
  }, [sight]);
  useEffect(() => () => playhead.pause(), [playhead]);

  const [timeline, picture, since] = [
    playhead.timeline.value,
    playhead.picture.value,
    playhead.since.value,
  ];
  const { version } = picture;
  const subject = playhead.subject.value;
  const { round } = subject;
  const finished = game.phase === "PHASE_FINISHED";
  const tab = picked ?? (wide.value ? "players" : undefined);
  const measure = wanted === "chance" && !analysis.result?.turns.length ? "territories" : wanted;
  const step = since
    ? spanStep(timeline, since, version)
    : captionStep(timeline, version, finished);
  const seen = sight.wanted.value ? `&sight=${sight.wanted.value}` : "";
  const address = `/g/${game.id}/replay?move=${version}${seen}`;
  useEffect(() => {
    const full = picked ? `${address}&tab=${picked}` : address;
    const timer = setTimeout(() => navigate(full, { replace: true }), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [address, picked]);

  const open = (name: typeof sheet) => () => {
    playhead.pause();
    setSheet(name);
  };
  const drawing = drawingOf(board.id);
  const helped = game.seats.some((seat) => seat.helped) && t("helped");
  const origin = game.imported ? t("imported") : finished ? helped : t("live");
  const [mine, another] = mySeats(game);
  const eyes = sight.shown.value || (another ? 0 : (mine?.number ?? 0));
  const points = pointsFor(eyes, analysis.result);
  return (
    <main class="replay" data-tab={tab} data-version={version}>
      <div class="replay-head">
        <IconButton icon="back" label={t("back")} href={game.imported ? "/" : `/g/${game.id}`} />
        <div class="grow">
          <h1>
            {t("title")} {origin && <span class="soft">{origin}</span>}
          </h1>
          <p>
            {t(round ? "position" : "position.setup", {
              round,
              move: version,
              last: timeline.last,
            })}
          </p>
          {feed.moves.value.length < game.version && feed.filled.value && (
            <p class="replay-short" role="alert">
              {t("cutShort", { have: feed.moves.value.length, all: game.version })}
            </p>
          )}
        </div>
        {finished && (
          <Button
            kind="quiet"
            class="replay-fork"
            icon="fork"
            aria-label={t("fork")}
            disabled={round === 0}
            onClick={open("fork")}
          >
            {t("fork.short")}
          </Button>
        )}
        <IconButton icon="share" label={t("share")} onClick={open("share")} />
      </div>
      <div class="replay-stage">
        <SightBar game={game} sight={sight} />
        <div class="replay-map">
          {drawing && (
            <Board
              drawing={drawing}
              owners={picture.owners}
              troops={picture.troops}
              seats={finished ? picture.seats : seatsSeenBy(picture, game.viewer_seat)}
              {...step.staging}
            />
          )}
        </div>
      </div>
      <Caption step={step} playhead={playhead} />
      <Chart
        playhead={playhead}
        measure={measure}
        seats={charted}
        analysis={analysis.result}
        points={points.list}
      />
      <Transport playhead={playhead} />
      <Tabs open={tab} onPick={(each) => setPicked(each === tab && !wide.value ? undefined : each)}>
        {finished && hasCoach(game) && (
          <a href={`/g/${game.id}/review${eyes ? `?seat=${eyes}` : ""}`}>
            <Icon name="bulb" />
            {t("tab.coach")}
          </a>
        )}
      </Tabs>
      {tab && (
        <Pane
          {...{ tab, feed, game, board, playhead, analysis, points, measure }}
          onMeasure={setMeasure}
        />
      )}
      {sheet === "share" && <ShareSheet game={game} version={version} onClose={open(undefined)} />}
      {sheet === "fork" && (
        <ForkSheet
          game={game}
          picture={playhead.whole.value.at(timeline.turnStart(subject.version))}
          moves={playhead.whole.value.moves}
          onClose={open(undefined)}
        />
      )}
    </main>
  );
}

export function ReplayScreen({ feed }: { feed: Feed }) {
  const [game, board] = [feed.game.value, feed.board.value];
  const have = feed.moves.value.length;
  const failed = feed.filled.value;
  // It stays up while a game that has just ended is read again for its secrets. A final log that
  // is cut short is shown too, or the dice check could not say so.
  const loaded = !!game && (have >= game.version || (feed.revealed.value && have > 0));
  useTitle(t("title"));
  if (game && board && loaded) return <Replay feed={feed} game={game} board={board} />;
  return (
    <main class="replay-loading" aria-busy={!failed}>
      <h1>{t("title")}</h1>
      <p class="soft" role="status">
        {failed
          ? t("cutShort", { have, all: game?.version ?? 0 })
          : t("loading", { count: game?.version ?? 0 })}
      </p>
      <Button icon="back" href={game?.imported ? "/" : `/g/${feed.id}`}>
        {t("back")}
      </Button>
    </main>
  );
}
