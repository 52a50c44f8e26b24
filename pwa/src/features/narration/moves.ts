/** Moves as sentences, for the log, the captions and screen readers. */

import type { DiceRolled, Event, GameEnded, Mission, Move, Seat } from "../../api/types";
import { isolated } from "../../i18n/bidi";
import { list } from "../../i18n/format";
import { clockName, missionText, teamName, territoryName } from "../../i18n/names";
import { HIDDEN } from "../../model/fog";
import type { Picture } from "../../model/picture";
import { lossesOf, rollsOf } from "../../model/rolls";
import { inGame } from "../../model/seats";
import { describeSpoils } from "./moments";
import { t } from "./text";
import { cardName, seatName } from "./words";

/** A longer list of placements is summed up instead. */
const MOST_NAMED = 4;

/** One sentence for each thing that happened. With `secrets`, cards and missions are named. */
export function describeMove(move: Move, before: Picture, secrets = false): string[] {
  const seats = move.seats.length >= before.seats.length ? move.seats : before.seats;
  const telling = { move, before, seats, secrets, rolls: rollsOf(move) };
  const sentences = move.events.map(
    (event) =>
      aboutPlay(event, telling) ?? aboutSetup(event, telling) ?? aboutTable(event, telling),
  );
  return sentences.filter((sentence) => sentence !== undefined);
}

export function describeEnding(end: GameEnded, seats: readonly Seat[]): string {
  if (end.winners.length === 0) return t("ended.calledOff");
  return `${describeWinners(end.winners, seats)}. ${describeCause(end, seats)}`;
}

export function describeCause({ ending, mission }: GameEnded, seats: readonly Seat[]): string {
  if (mission) return t("ended.mission", { mission: missionText(mission, seats) });
  const plain =
    ending === "ENDING_UNSPECIFIED" ||
    ending === "ENDING_MISSION" ||
    ending === "ENDING_CALLED_OFF";
  return plain ? "" : t(`ended.${ending}`);
}

interface Telling {
  move: Move;
  before: Picture;
  seats: readonly Seat[];
  secrets: boolean;
  rolls: readonly DiceRolled[];
}

function route({ source, target }: { source: string; target: string }) {
  return { source: territoryName(source), target: territoryName(target) };
}

/** How a sentence's key ends when the fog hides one end of a battle or a march. */
function fogAt({ source, target }: { source: string; target: string }) {
  if (source && target) return "";
  return source ? ".intoFog" : ".fromFog";
}

function aboutPlay(
  event: Event,
  { move, before, seats, secrets, rolls }: Telling,
): string | undefined {
  const who = (seat: number) => ({ name: seatName(seats, seat) });
  // The dice are rolled in the defender's move when the defender was asked.
  const player = who(before.turn_seat);
  if (event.turn_started) {
    const { seat, troops: count } = event.turn_started;
    return t(count === HIDDEN ? "said.turn.fog" : "said.turn", { ...who(seat), count });
  }
  if (event.cards_traded) {
    const { seat, troops, bonus_territory } = event.cards_traded;
    const traded = t("said.traded", { ...who(seat), count: troops });
    return bonus_territory ? `${traded} ${describeBonus(bonus_territory)}` : traded;
  }
  if (event.troops_placed) {
    const placed = Object.entries(event.troops_placed.troops);
    const count = placed.reduce((sum, [, troops]) => sum + troops, 0);
    const army = who(event.troops_placed.seat);
    const partly = seats[event.troops_placed.seat - 1]?.income === HIDDEN;
    if (placed.length > MOST_NAMED) {
      return t(partly ? "said.spread.fog" : "said.spread", { ...army, count });
    }
    const where = list(placed.map(([id, troops]) => `${territoryName(id)} +${troops}`));
    return t("said.placed", { ...army, where });
  }
  const { attack_declared: declared } = event;
  if (declared) return t(`said.declared${fogAt(declared)}`, { ...player, ...route(declared) });
  if (event.dice_rolled && event.dice_rolled === rolls.at(-1)) {
    const taken = move.events.some((each) => each.territory_conquered);
    const battle = { ...player, ...route(event.dice_rolled), ...lossesOf(rolls) };
    if (taken)
      return t(event.dice_rolled.source ? "said.conquered" : "said.conquered.fromFog", battle);
    return t(`said.attacked${fogAt(event.dice_rolled)}`, battle);
  }
  if (event.troops_moved?.troops) {
    return t(`said.moved${fogAt(event.troops_moved)}`, {
      ...player,
      ...route(event.troops_moved),
      count: event.troops_moved.troops,
    });
  }
  if (event.seat_eliminated) {
    const { seat, by_seat, card_count } = event.seat_eliminated;
    if (!by_seat) return t("moment.out", who(seat));
    const fall = t("said.eliminated", { ...who(by_seat), other: seatName(seats, seat) });
    return `${fall} ${describeSpoils(seatName(seats, by_seat), card_count)}`.trim();
  }
  if (event.card_drawn) {
    const { seat, card } = event.card_drawn;
    return secrets && card
      ? t("said.drewCard", { ...who(seat), card: cardName(card) })
      : t("said.drew", who(seat));
  }
  if (event.discards_shuffled) return t("said.shuffled");
  if (event.game_ended) return describeEnding(event.game_ended, seats);
  if (event.phase_changed && move.events.length === 1 && move.phase === "PHASE_FORTIFY") {
    return t("said.endedAttack", player);
  }
  return undefined;
}

function aboutSetup(event: Event, { move, before, seats, secrets }: Telling): string | undefined {
  const who = (seat: number) => ({ name: seatName(seats, seat) });
  if (event.game_created) return t("said.created");
  if (event.game_started) return t("said.started");
  if (event.opening_rolled) {
    const { seats: rollers, dice } = event.opening_rolled;
    const rolled = rollers.map(
      (seat, index) => `${isolated(seatName(seats, seat))} ${dice[index]}`,
    );
    // Secret Mission rolls a second time, once the troops are out.
    const earlier = move.events.slice(0, move.events.indexOf(event));
    const again = before.phase !== "PHASE_LOBBY" || earlier.some((each) => each.first_seat_chosen);
    return t(again ? "said.openingAgain" : "said.opening", { rolls: list(rolled) });
  }
  if (event.first_seat_chosen) {
    // A position may be in the middle of a round, with another seat in turn.
    const laid = move.events.some((each) => each.position_laid);
    return t(laid ? "said.opens" : "said.first", who(event.first_seat_chosen.seat));
  }
  if (event.territories_dealt) return t("said.dealt");
  if (event.territory_claimed) {
    const { seat, territory } = event.territory_claimed;
    return t("said.claimed", { ...who(seat), target: territoryName(territory) });
  }
  if (event.setup_delegated) return t("said.delegated", who(event.setup_delegated.seat));
  if (event.mission_dealt?.mission && secrets) {
    const { seat, mission } = event.mission_dealt;
    return describeMission(seatName(seats, seat), mission, seats);
  }
  if (event.capital_chosen) return t("said.capital", who(event.capital_chosen.seat));
  if (event.capitals_revealed) {
    return t("said.capitals", { where: list(event.capitals_revealed.capitals.map(territoryName)) });
  }
  return undefined;
}

function aboutTable(event: Event, { move, before, seats }: Telling): string | undefined {
  const who = ({ seat }: { seat: number }) => ({ name: seatName(seats, seat) });
  if (event.defense_set) return t("said.defense", who(event.defense_set));
  if (event.seat_resigned) return t("said.resigned", who(event.seat_resigned));
  if (event.seat_went_away) {
    const { seat } = event.seat_went_away;
    // A bot stands in only while some other player is there to play against it.
    const company = seats.some(
      (each) =>
        each.number !== seat && each.kind === "SEAT_KIND_PLAYER" && inGame(each) && !each.away,
    );
    return t(company ? "said.away" : "said.awayAlone", who({ seat }));
  }
  if (event.seat_helped) return t("said.helped", who(event.seat_helped));
  if (event.seat_came_back) return t("said.back", who(event.seat_came_back));
  if (event.away_voted) {
    const other = seatName(seats, event.away_voted.against_seat);
    return t("said.votedAway", { ...who(event.away_voted), other });
  }
  if (event.end_voted) {
    return t(event.end_voted.withdraw ? "said.withdrew" : "said.votedEnd", who(event.end_voted));
  }
  if (event.seat_handed_over) {
    const { seat, player_id } = event.seat_handed_over;
    const back = before.seats[seat - 1]?.former_player_ids?.includes(player_id);
    if (back) return t("said.takenBack", who({ seat }));
    const taker = before.seats.find((each) => each.player_id === player_id);
    return taker
      ? t("said.takenOver", { ...who({ seat }), other: taker.name })
      : t("said.handedOver", who({ seat }));
  }
  if (event.seat_timed_out) return t("said.timedOut", who(event.seat_timed_out));
  if (event.defense_timed_out) return t("said.timedOut", who(event.defense_timed_out));
  if (event.game_paused) return t("said.paused");
  if (event.game_resumed?.overruled) {
    const resumer = before.seats.find((seat) => seat.player_id === move.player_id);
    return t("said.overruled", { name: resumer?.name ?? "" });
  }
  if (event.game_resumed) return t("said.resumed");
  if (event.clock_extended) return t("said.extended");
  if (event.host_left) return t("said.hostLeft");
  if (event.guest_removed) return t("said.removed", { name: event.guest_removed.name });
  if (event.guest_let_back) return t("said.letBack");
  if (event.rules_changed && move.phase === "PHASE_LOBBY") return t("said.rules");
  if (event.rules_changed?.rules) {
    return t("said.clock", { clock: clockName(event.rules_changed.rules.turn_seconds) });
  }
  if (event.last_round_announced)
    return t("said.lastRound", { round: event.last_round_announced.round });
  if (event.rematch_created) return t("said.rematch");
  return undefined;
}

export function describeWinners(winners: readonly number[], seats: readonly Seat[]): string {
  const names = list(winners.map((seat) => seatName(seats, seat)));
  const [team, another] = new Set(winners.map((seat) => seats[seat - 1]?.team));
  if (team && !another) return t("ending.team", { team: teamName(team), names });
  return t("ending.winners", { names, count: winners.length });
}

export function describeBonus(territory: string): string {
  return t("said.bonus", { target: territoryName(territory) });
}

export function describeMission(name: string, mission: Mission, seats: readonly Seat[]): string {
  return t("said.mission", { name, mission: missionText(mission, seats) });
}
