import type { Move } from "../api/types";

/** The events that a player can make over and over without playing. */
const SWITCHES = [
  "defense_set",
  "seat_went_away",
  "seat_came_back",
  "end_voted",
  "game_paused",
  "game_resumed",
  "rules_changed",
] as const;

/** The side moves that are made again before anything is played. The last of each tells it all. */
export function repeatsIn(moves: readonly Move[]): Set<Move> {
  const repeats = new Set<Move>();
  const latest = new Map<string, Move>();
  for (const move of moves) {
    const kinds = move.events.map((event) => SWITCHES.find((kind) => event[kind]));
    if (kinds.includes(undefined)) {
      latest.clear();
      continue;
    }
    const key = `${move.seat} ${move.player_id} ${kinds}`;
    const earlier = latest.get(key);
    if (earlier) repeats.add(earlier);
    latest.set(key, move);
  }
  return repeats;
}
