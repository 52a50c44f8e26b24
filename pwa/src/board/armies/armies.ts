import type { Color } from "../../api/types";
import "./armies.css";

interface Heraldry {
  name: string;
  /** The outline of the army's badges and of its emblem, about 10 from the centre. */
  shape: string;
  /** What its emblem bears. */
  sign: string;
}

const NEUTRAL: Heraldry = {
  name: "gray",
  shape: "M-4.2-9.6h8.4l5.4 5.4v8.4l-5.4 5.4h-8.4l-5.4-5.4v-8.4z",
  sign: "M-5-1.5H5v3H-5z",
};

const HERALDRY: Partial<Record<Color, Heraldry>> = {
  COLOR_ORANGE: {
    name: "orange",
    shape: "M0-10a10 10 0 1 0 .01 0z",
    sign: "M0-3a3 3 0 1 0 .01 0zM0-7.4l1.4 3.2h-2.8zM0 7.4l1.4-3.2h-2.8zM-7.4 0l3.2 1.4v-2.8zM7.4 0l-3.2 1.4v-2.8zM5.2-5.2L4-2 2-4zM-5.2-5.2L-4-2-2-4zM5.2 5.2L4 2 2 4zM-5.2 5.2L-4 2-2 4z",
  },
  COLOR_BLUE: {
    name: "blue",
    shape: "M-6.5-9h13Q9-9 9-6.5v13Q9 9 6.5 9h-13Q-9 9-9 6.5v-13Q-9-9-6.5-9z",
    sign: "M-6-3.6q3-3 6 0t6 0v2.8q-3 3-6 0t-6 0zM-6 1.4q3-3 6 0t6 0v2.8q-3 3-6 0t-6 0z",
  },
  COLOR_GREEN: {
    name: "green",
    shape: "M0-11.4L10.4-3.6 7 9.2H-7L-10.4-3.6z",
    sign: "M0-7l3.6 5H2l3 5H1v3h-2V3h-4l3-5h-1.6z",
  },
  COLOR_YELLOW: {
    name: "yellow",
    shape: "M-2-10.8q2-1.8 4 0L10.8-2q1.8 2 0 4L2 10.8q-2 1.8-4 0L-10.8 2q-1.8-2 0-4z",
    sign: "M1.8-7L-4 1h3.2l-1 6L4-1.2H.8z",
  },
  COLOR_RED: {
    name: "red",
    shape: "M-9.4-8.4Q-4-8.4 0-10.4 4-8.4 9.4-8.4V0Q9.4 7.4 0 11.4-9.4 7.4-9.4 0z",
    sign: "M-5-5.4h2.4v2h1.4v-2h2.4v2h1.4v-2H5v4L3.4 0v5.4h-6.8V0L-5-1.4z",
  },
  COLOR_PURPLE: {
    name: "purple",
    shape:
      "M0-11.6L3.4-8.2H8.2V-3.4L11.6 0 8.2 3.4V8.2H3.4L0 11.6-3.4 8.2H-8.2V3.4L-11.6 0-8.2-3.4V-8.2H-3.4z",
    sign: "M1-5.9A6 6 0 1 0 5.7 2 4.7 4.7 0 0 1 1-5.9z",
  },
  COLOR_WHITE: {
    name: "white",
    shape: "M-5.8-9.4H5.8L11.6 0 5.8 9.4H-5.8L-11.6 0z",
    sign: "M0-7l1.7 4.7 5 .1-4 3.1 1.4 4.8L0 2.9l-4.1 2.8L-2.7.9l-4-3.1 5-.1z",
  },
  COLOR_BLACK: {
    name: "black",
    shape: "M-9-9.4H9V11L0 7.6-9 11z",
    sign: "M-6 4.4l4.4-10L1.2.4l1.6-3L6 4.4z",
  },
};

export function heraldry(color: Color | undefined): Heraldry {
  return (color && HERALDRY[color]) ?? NEUTRAL;
}

/**
 * Sets --army, --army-deep (white reads on it), --army-ink (which reads on --army) and --army-line
 * (which shows on the page, where white or black would not).
 */
export function armyStyle(color: Color | undefined): Record<string, string> {
  const army = `--army-${heraldry(color).name}`;
  return {
    "--army": `var(${army})`,
    "--army-deep": `var(${army}-deep)`,
    "--army-ink": `var(${army}-ink)`,
    "--army-line": `var(${army}-line, var(${army}))`,
  };
}
