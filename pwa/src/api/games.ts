import { call } from "./call";
import { ensurePlayer, player } from "./identity";
import { keepReceipt, withEntropy } from "./receipts";
import type { Game, JoinGameRequest, Position, Rules, SeatRequest, Sparse } from "./types";

export async function createGame(
  rules: Sparse<Rules>,
  seats: readonly Sparse<SeatRequest>[],
  position?: Sparse<Position>,
  request_id?: string,
  policy: { listed?: true; rated?: true } = {},
): Promise<Game> {
  await ensurePlayer();
  const named = seats.map((seat) => (seat.kind === "SEAT_KIND_PLAYER" ? withOwnName(seat) : seat));
  const { game } = await call("CreateGame", {
    rules,
    seats: named,
    position,
    request_id,
    ...policy,
  });
  keepReceipt(game);
  return game;
}

export async function joinGame(
  lobby: Game,
  wishes: Partial<Pick<JoinGameRequest, "name" | "seat" | "color">>,
): Promise<Game> {
  await ensurePlayer(wishes.name || undefined);
  const join = (entropy: string) =>
    call("JoinGame", { ...withOwnName(wishes), game_id: lobby.id, entropy });
  return (await withEntropy(lobby, "join", join)).game;
}

/** Says yes to a rematch or an invitation. */
export async function acceptSeat(lobby: Game): Promise<Game> {
  const accept = (entropy: string) =>
    call("ChangeTable", { game_id: lobby.id, command: { accept: { entropy } } });
  return (await withEntropy(lobby, "join", accept)).game;
}

export async function startGame(lobby: Game): Promise<Game> {
  const start = (entropy: string) => call("StartGame", { game_id: lobby.id, entropy });
  return (await withEntropy(lobby, "start", start)).game;
}

/** The player's own name is left to the server, since another device may have changed it. */
function withOwnName<Wishes extends { name?: string }>(wishes: Wishes): Wishes {
  return wishes.name === player.value?.name ? { ...wishes, name: undefined } : wishes;
}
