import type { DiceRolled, Move } from "../../api/types";
import { type Staging, stage } from "../../board/staging";
import { describeDecider } from "../../features/ending/outcome";
import { describeGains } from "../../features/narration/moments";
import { describeMove } from "../../features/narration/moves";
import { seatName } from "../../features/narration/words";
import { list } from "../../i18n/format";
import { territoryName } from "../../i18n/names";
import { isFoggy } from "../../model/fog";
import { momentsOf } from "../../model/moments";
import { rollsOf } from "../../model/rolls";
import { t } from "./text";
import type { Timeline } from "./timeline";

/** What a step of the replay draws and says. */
export interface ReplayStep {
  staging: Partial<Staging>;
  words: string;
  rolls: readonly DiceRolled[];
}

/** More conquests than this are counted instead of named. */
const MOST_NAMED = 3;
const MOST_SENTENCES = 2;

/** What the move's own sentences leave out: continents, capitals, and what decided the game. */
function upshotOf(timeline: Timeline, move: Move): string[] {
  const [before, after] = [timeline.at(move.version - 1), timeline.at(move.version)];
  const end = move.events.find((event) => event.game_ended)?.game_ended;
  return [
    ...describeGains(momentsOf(timeline.board, move, before, after), after.seats),
    end ? describeDecider(timeline.board, after, end) : "",
  ].filter(Boolean);
}

export function moveStep(timeline: Timeline, version: number, secrets: boolean): ReplayStep {
  const move = timeline.moves[version - 1];
  if (!move) return { staging: {}, words: "", rolls: [] };
  const before = timeline.at(version - 1);
  const unseen = isFoggy(before) ? "step.unseen" : "step.quiet";
  const quiet = move.phase === "PHASE_LOBBY" ? "step.lobby" : unseen;
  const words =
    [...describeMove(move, before, secrets), ...upshotOf(timeline, move)].join("\n") ||
    t(quiet, { name: seatName(before.seats, move.seat) });
  return { staging: stage(move, before), words, rolls: rollsOf(move) };
}

/** As `moveStep`, but brief where a move tells of a whole setup, which no caption has room for. */
export function captionStep(timeline: Timeline, version: number, secrets: boolean): ReplayStep {
  const step = moveStep(timeline, version, secrets);
  const [move, before] = [timeline.moves[version - 1], timeline.at(version - 1)];
  if (!move || before.round > 0 || step.words.split("\n").length <= MOST_SENTENCES) return step;
  const started = move.events.find((event) => event.game_started);
  const first = move.events.findLast((event) => event.turn_started ?? event.first_seat_chosen);
  const events = [started, first].filter((event) => event !== undefined);
  return { ...step, words: describeMove({ ...move, events }, before).join("\n") || step.words };
}

/** A whole turn or round at once: who took what, and who fell. */
export function spanStep(timeline: Timeline, since: number, version: number): ReplayStep {
  const { seats, phase } = timeline.at(version);
  const taken = new Map<number, string[]>();
  const paths: string[][] = [];
  const fates: string[] = [];
  for (const move of timeline.between(since, version)) {
    const before = timeline.at(move.version - 1);
    const conquests = taken.get(before.turn_seat) ?? [];
    if (before.round > 0) taken.set(before.turn_seat, conquests);
    for (const { territory_conquered: conquest } of move.events) {
      if (!conquest) continue;
      conquests.push(conquest.target);
      paths.push([conquest.source, conquest.target].filter(Boolean));
    }
    const events = move.events.filter((e) => e.seat_eliminated || e.seat_resigned || e.game_ended);
    if (events.length > 0) fates.push(...describeMove({ ...move, events }, before));
    if (events.some((event) => event.game_ended)) fates.push(...upshotOf(timeline, move));
  }
  if (taken.size === 0) return moveStep(timeline, version, false);

  const foggy = isFoggy(timeline.at(since));
  const gains = [...taken].map(([seat, { length: count }]) => {
    const name = seatName(seats, seat);
    if (count === 0) return t(foggy ? "step.sawNothing" : "step.tookNothing", { name });
    if (foggy) return t("step.sawTaken", { name, count });
    if (count > MOST_NAMED || taken.size > 1) return t("step.tookMany", { name, count });
    return t("step.took", { name, where: list(taken.get(seat)?.map(territoryName) ?? []) });
  });
  const arrows = [...new Map(paths.map((path) => [path.join(), path])).values()];
  return {
    staging: {
      arrows: arrows.filter((path) => path.length > 1).map((path) => ({ path, kind: "attack" })),
      focus: { territories: paths.flat() },
    },
    // The caption is short, and who won matters most.
    words: (phase === "PHASE_FINISHED" ? [...fates, ...gains] : [...gains, ...fates]).join(" "),
    rolls: [],
  };
}
