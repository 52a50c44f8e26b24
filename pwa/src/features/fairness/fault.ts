/** What can be wrong with one move. Each has a text, `failed.` and its kind. */
export type Flaw =
  | { kind: "order" | "unreadable" | "lateEntropy" | "opening" }
  | { kind: "roll"; logged: number[]; due: number[] }
  | { kind: "losses"; attack: number[]; defense: number[]; logged: number[]; due: number[] }
  | { kind: "diceCount"; territory: string; dice: number; troops: number }
  | { kind: "battle" | "conquest" | "unconquered" | "troops" | "owner"; territory: string }
  | { kind: "picture"; territory: string; logged: number; due: number }
  | { kind: "cutShort" | "final" }
  | { kind: `seen.${"dice" | "removed" | "added" | "outcome" | "board" | "gone"}` };

export type Fault =
  { kind: "seed" | "ownEntropy" | "entropy"; version?: undefined } | (Flaw & { version: number });

/** A server that honestly lost moves, in a failover or a restore, gives these faults too. */
export function mayBeLostMoves({ kind }: Fault): boolean {
  return kind === "ownEntropy" || kind === "entropy" || kind.startsWith("seen.");
}
