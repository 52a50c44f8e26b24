import type { Game } from "../../api/types";

/** Whether a person's clock is running, so that no screen may lag. */
export function isPressed({ deadline, paused, waiting_for, seats }: Game): boolean {
  const awaited = seats.filter(({ number }) => waiting_for.includes(number));
  return (
    !!deadline && !paused && awaited.some(({ kind, away }) => kind === "SEAT_KIND_PLAYER" && !away)
  );
}
