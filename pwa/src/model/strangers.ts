/** Whether the host has no power over the table. A server of release 1 sends neither field. */
export function amongStrangers({ listed, rated }: { listed?: boolean; rated?: boolean }): boolean {
  return !!(listed || rated);
}

/** Whether the player's seat is kept for it by name, and not for a rematch. */
export function isInvitedByName(
  { invited_player_ids = [] }: { invited_player_ids?: string[] },
  playerId = "",
): boolean {
  return invited_player_ids.includes(playerId);
}
