import { call } from "./call";
import { ensurePlayer } from "./identity";
import { keepReceipt, withEntropy } from "./receipts";
import type { Game, JoinGameRequest, Position, Rules, SeatRequest, Sparse } from "./types";

export async function createGame(
  rules: Sparse<Rules>,
  seats: readonly Sparse<SeatRequest>[],
  position?: Sparse<Position>,
): Promise<Game> {
  await ensurePlayer();
  const { game } = await call("CreateGame", { rules, seats, position });
  keepReceipt(game);
  return game;
}

export async function joinGame(
  lobby: Game,
  wishes: Partial<Pick<JoinGameRequest, "name" | "seat" | "color">>,
): Promise<Game> {
  await ensurePlayer(wishes.name || undefined);
  const join = (entropy: string) => call("JoinGame", { ...wishes, game_id: lobby.id, entropy });
  return (await withEntropy(lobby, "join", join)).game;
}

export async function startGame(lobby: Game): Promise<Game> {
  const start = (entropy: string) => call("StartGame", { game_id: lobby.id, entropy });
  return (await withEntropy(lobby, "start", start)).game;
}
