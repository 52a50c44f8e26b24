/** The oldest browsers that the app runs on. `src/shell/floor.css` tells them from older ones. */
export const FLOOR = { chrome: 85, safari: 15 };

export const STYLE_TARGET = Object.entries(FLOOR).map(([name, version]) => `${name}${version}`);

// For Chrome before 91 the build would spell out every `?.`, because of a bug in `a?.(...b)`.
// The check of the built files refuses that one form, and all else that 85 lacks.
export const SCRIPT_TARGET = ["chrome91", `safari${FLOOR.safari}`];
