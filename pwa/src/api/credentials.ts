import { stored } from "../platform/storage";
import type { Player } from "./types";

export interface Session {
  player: Player;
  token: string;
}

export const session = stored<Session | undefined>("session", undefined);
