import { call } from "./call";
import { ensurePlayer } from "./identity";
import { randomHex } from "./random";
import { keepReceipt } from "./receipts";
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
  const entropy = randomHex();
  const { game } = await call("JoinGame", { ...wishes, game_id: lobby.id, entropy });
  keepReceipt(lobby, entropy);
  return game;
}

export async function startGame(lobby: Game): Promise<Game> {
  const entropy = randomHex();
  const { game } = await call("StartGame", { game_id: lobby.id, entropy });
  keepReceipt(lobby, entropy);
  return game;
}
