import file from "../../../../service/kamchatka/boards/built_in/world.drawing.json";
import type * as v1 from "../types";
import { readDrawing } from "./drawing";
import { drawingInView } from "./inView";

/** The file leaves out what is empty or 0, and the server does not. */
export const sentWorld = {
  ...{ walls: "", ...file },
  continents: file.continents.map((each) => ({ ...{ tint: 0 }, ...each })),
  territories: file.territories.map((each) => ({ ...{ posts: [] }, ...each })),
} as unknown as v1.Drawing;

export const world = readDrawing(sentWorld);

// Tests read the world's names, as a page that shows a game on it does.
drawingInView.value = world;
