import { type CallOptions, call } from "../call";
import type { ReadMoves } from "./history";

const PAGE_SIZE = 1000;

/** Reads a finished game's moves as one seat saw them. */
export function sightReader(game_id: string, options?: CallOptions): (seat: number) => ReadMoves {
  return (sight_seat) => async (after_version) => {
    const request = { game_id, sight_seat, after_version, page_size: PAGE_SIZE };
    return (await call("ListMoves", request, options)).moves;
  };
}
