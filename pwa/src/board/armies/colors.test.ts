import { expect, test } from "vitest";
import board from "../board.css?raw";
import fog from "../layers/fog.css?raw";
import armies from "./armies.css?raw";

type Rgb = number[];

/** On linear light, from Machado, Oliveira and Fernandes (2009), at full severity. */
const VISIONS = {
  typical: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protanopia: [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
  deuteranopia: [0.367, 0.861, -0.228, 0.28, 0.673, 0.047, -0.012, 0.043, 0.969],
  tritanopia: [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
};
/** To XYZ, as shares of the white point. */
const XYZ = [0.4339, 0.376, 0.19, 0.213, 0.715, 0.072, 0.018, 0.109, 0.873];
/** In CIELAB, where about 2 is just noticeable. */
const APART = 20;
const ARMIES = ["orange", "blue", "green", "yellow", "red", "purple", "gray", "white", "black"];

/** A style sheet gives the light theme's value first, and the dark one's last. */
function variable(name: string, dark: boolean): string {
  const values = [...(armies + board + fog).matchAll(new RegExp(`--${name}: (.+);`, "g"))];
  return values.at(dark ? -1 : 0)?.[1] ?? "";
}

function rgb(hex: string): Rgb {
  return [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255);
}

function land(army: string, dark: boolean): Rgb {
  const [paper, held] = [rgb(variable("board-paper", dark)), Number(variable("board-held", dark))];
  return rgb(variable(`army-${army}`, dark)).map((c, i) => c * held + (paper[i] ?? 0) * (1 - held));
}

function times(matrix: number[], color: Rgb): Rgb {
  return [0, 3, 6].map((row) => color.reduce((sum, c, i) => sum + c * (matrix[row + i] ?? 0), 0));
}

function lab(color: Rgb, vision: number[]): number[] {
  const linear = color.map((c) => (c > 0.04045 ? ((c + 0.055) / 1.055) ** 2.4 : c / 12.92));
  const [x = 0, y = 0, z = 0] = times(XYZ, times(vision, linear)).map((c) =>
    c > 0.008856 ? Math.cbrt(c) : 7.787 * c + 16 / 116,
  );
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

const cases = Object.entries(VISIONS).flatMap(([name, vision]) =>
  [false, true].map((dark) => ({ name, vision, dark })),
);

test.each(cases)(
  "white and black land stand apart with $name vision, dark: $dark",
  ({ vision, dark }) => {
    const colors = new Map(ARMIES.map((army) => [army, lab(land(army, dark), vision)]));
    colors.set("fog", lab(rgb(variable("board-fog", dark)), vision));
    const alike = ["white", "black"].flatMap((army) =>
      [...colors].flatMap(([other, color]) => {
        const distance = Math.hypot(...color.map((c, i) => c - (colors.get(army)?.[i] ?? 0)));
        return other === army || distance >= APART ? [] : `${army} and ${other}: ${distance}`;
      }),
    );
    expect(alike).toEqual([]);
  },
);
