import { readGameCode } from "../../model/gameCode";

/** A `secret` is a transfer code, a recovery key or a seat code. Only the server knows which. */
export type Pasted =
  | { kind: "game"; gameId: string }
  | { kind: "seat"; gameId: string; code: string }
  | { kind: "secret"; code: string }
  | { kind: "invite"; code: string }
  | { kind: "unknown"; code: string };

const GAME_LENGTH = 10;
const INVITE_LENGTH = 12;
const SECRET_LENGTHS = [8, 24];
const KEY = /(?:[a-z0-9]{4}\s*-\s*){5}[a-z0-9]{4}/gi;

const bare = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();

/** Finds the code in whatever was typed or pasted: a code, a link, or the recovery key's file. */
export function readPasted(typed: string): Pasted {
  const text = typed.normalize("NFKC").replace(/%20/g, "");
  const linked = (name: string) => text.match(new RegExp(`[#&]${name}=\\s*([\\w-]+)`, "i"))?.[1];
  const [seat, code, invite] = [linked("seat"), linked("code"), linked("invite")];
  if (invite) return { kind: "invite", code: bare(invite) };
  if (code) return { kind: "secret", code: bare(code) };
  if (/\/g\//i.test(text)) {
    const gameId = readGameCode(text.replace(/\/g\/\s*/i, "/g/"));
    return seat ? { kind: "seat", gameId, code: bare(seat) } : { kind: "game", gameId };
  }
  // The last, since the file has the server's address before the key.
  const found = bare(text.match(KEY)?.pop() ?? text.replace(/^.*:/s, ""));
  if (found.length === GAME_LENGTH) return { kind: "game", gameId: found };
  if (found.length === INVITE_LENGTH) return { kind: "invite", code: found };
  return { kind: SECRET_LENGTHS.includes(found.length) ? "secret" : "unknown", code: found };
}
