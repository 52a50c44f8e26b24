import type { ComponentChild } from "preact";
import type { Drawing } from "../api/drawings/drawing";
import type { Seat } from "../api/types";
import type { LastSeen } from "../model/lastSeen";
import type { Member } from "../model/teams";
import { entryFor, indexOf } from "../model/territories";
import type { Arrow, Effect } from "./staging";

export interface Label {
  text: string;
  tone?: "good" | "even" | "bad";
}

/** What the board shows. Lists of numbers are in board order, and territories go by their ids. */
export interface Scene {
  drawing: Drawing;
  /** -1 for a territory in the fog. */
  owners: readonly number[];
  troops: readonly number[];
  seats: readonly (Pick<Seat, "color" | "capital" | "resigned"> & Member)[];
  /** Shown faintly, in the fog. */
  lastSeen?: LastSeen;
  /** These stand out, and have a marker at the edge while they are out of view. */
  lit?: readonly string[];
  selected?: string;
  target?: string;
  /** A chip on the badge, such as the chance of taking it. */
  labels?: Readonly<Record<string, Label>>;
  /** Troops that are about to come or go. The badge counts them already. */
  pending?: Readonly<Record<string, number>>;
  /** A dashed ring round the badge. */
  marked?: readonly string[];
  arrows?: readonly Arrow[];
  effects?: readonly Effect[];
  /** More to draw, over the names and under the badges. */
  overlay?(pieces: Pieces): ComponentChild;
}

/** One copy of the scene, as it is being drawn. */
export interface Pieces {
  scene: Scene;
  scale: number;
  echo?: boolean;
}

export function holderOf({ drawing, owners, seats }: Scene, territory: string) {
  return seats[(owners[indexOf(drawing, territory)] ?? 0) - 1];
}

export function troopsOn({ drawing, troops, pending }: Scene, territory: string): number {
  return (troops[indexOf(drawing, territory)] ?? 0) + (entryFor(pending, territory) ?? 0);
}
