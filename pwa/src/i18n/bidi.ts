/** The blocks of the scripts that are written from right to left, such as Hebrew and Arabic. */
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * Keeps a name from reordering the words and numbers around it. The app's languages all run from
 * left to right, so other text needs no marks, and a sentence that has them is left as it is.
 */
export function isolated(text: string): string {
  return RIGHT_TO_LEFT.test(text) && !text.includes("\u2068") ? `\u2068${text}\u2069` : text;
}
