export function exportUrl(gameId: string): string {
  return `/v1/games/${gameId}/export`;
}
