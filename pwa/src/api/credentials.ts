import { stored } from "../platform/storage";
import type { Player } from "./types";

export interface Credentials {
  player: Player;
  token: string;
}

export const credentials = stored<Credentials | undefined>("session", undefined);
