import { signal } from "@preact/signals";
import type { Drawing } from "./drawing";

/** The drawing of the game that the page shows, which gives every text its names of places. */
export const drawingInView = signal<Drawing | undefined>(undefined);
