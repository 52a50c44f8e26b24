import type { GameSummary, WaitReason } from "../../../api/types";
import { list } from "../../../i18n/format";
import { teamName } from "../../../i18n/names";
import { inGame } from "../../../model/seats";
import { isInvitedByName } from "../../../model/strangers";
import { alliesOf } from "../../../model/teams";
import { t } from "./text";
import { seatsTakenFrom } from "./waits";

/** The most pressing first. */
const REASONS = [
  "MOVE",
  "ACCEPT",
  "START",
  "RESUME",
  "COME_BACK",
  "AWAY_VOTE",
  "END_VOTE",
] as const;

const known = (reason: WaitReason) =>
  REASONS.find((name) => reason === `WAIT_REASON_${name}`) ?? "UNSPECIFIED";

/** What a table waits for, a line for each reason: first from this player, and then from others. */
export function statusLines(game: GameSummary, playerId: string | undefined, now = 0): string[] {
  const names = (numbers: number[]) => ({
    names: list(numbers.map((number) => game.seats[number - 1]?.name ?? "")),
  });
  const mine = game.imported ? [] : game.seats.filter((seat) => seat.player_id === playerId);
  if (game.phase === "PHASE_FINISHED") {
    const won = mine.length === 1 && game.winners.some((number) => number === mine[0]?.number);
    const [team, another] = new Set(game.winners.map((number) => game.seats[number - 1]?.team));
    if (team && !another) {
      return [
        won
          ? t("status.teamWon")
          : t("status.team", { team: teamName(team), ...names(game.winners) }),
      ];
    }
    return [won ? t("status.won") : t("status.winners", names(game.winners))];
  }
  const [own, others]: [string[], string[]] = [[], []];
  for (const reason of [...REASONS, "UNSPECIFIED"] as const) {
    const waits = game.waits.filter((wait) => known(wait.reason) === reason);
    const invited = reason === "ACCEPT" && isInvitedByName(game, playerId);
    const asked = t(invited ? "you.INVITED" : `you.${reason}`);
    if (waits.some((wait) => wait.player_id === playerId)) own.push(asked);
    else if (waits.length) others.push(t(`they.${reason}`, names(waits.map(({ seat }) => seat))));
  }
  if (seatsTakenFrom(game, playerId).length) return [...own, t("status.taken")];
  if (mine.length && !mine.some(inGame)) {
    const allies = mine.flatMap(({ number }) => alliesOf(game.seats, number));
    if (allies.some(inGame)) return [...own, t("status.teamPlaysOn")];
    return [...own, t(mine.every((seat) => seat.resigned) ? "status.resigned" : "status.out")];
  }
  // A list from before these were sent has none.
  for (const { action, player_ids, seats, open_time = "" } of game.timed_offers ?? []) {
    if (!player_ids.includes(playerId ?? "") || !(Date.parse(open_time) <= now)) continue;
    const asked = (reason: WaitReason) =>
      game.waits.some((wait) => wait.player_id === playerId && wait.reason === reason);
    if (action === "TABLE_ACTION_START") others.push(t("may.START"));
    if (action === "TABLE_ACTION_RESUME" && !asked("WAIT_REASON_RESUME")) {
      others.push(t("may.RESUME"));
    }
    if (action === "TABLE_ACTION_VOTE_AWAY" && !asked("WAIT_REASON_AWAY_VOTE")) {
      others.push(t("may.VOTE_AWAY", names(seats)));
    }
  }
  if (!own.length && mine.some((seat) => seat.away)) own.push(t("status.away"));
  const count = game.seats.filter((seat) => seat.kind === "SEAT_KIND_OPEN").length;
  if (count) others.push(t("status.open", { count }));
  const lines = [...own, ...others];
  if (lines.length) return lines;
  // No person is waited for: a bot is to move, or the summary has no `waits`.
  if (game.paused) return [t("they.RESUME")];
  return [game.phase === "PHASE_LOBBY" ? t("they.START") : t("they.MOVE", names(game.waiting_for))];
}
