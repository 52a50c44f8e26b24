import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import subsetFont from "subset-font";
import type { Plugin } from "vite";

const inPackages = (path: string) =>
  fileURLToPath(new URL(`../node_modules/${path}`, import.meta.url));

const WHOLE = inPackages("@fontsource/fraunces/files/fraunces-latin-600-normal.woff2");
const CUT = inPackages(".cache/fraunces-common.woff2");
const STYLES = new URL("../src/design/tokens.css", import.meta.url);

/** The characters of the `unicode-range` that follows the cut font in the style sheet. */
function lettersIn(styles: string): string {
  const ranges = styles.match(/fraunces-common[^}]*unicode-range:([^;]*)/)?.[1];
  if (!ranges) throw new Error("tokens.css has no unicode-range for fraunces-common.woff2.");
  let letters = "";
  for (const [, first = "", last = first] of ranges.matchAll(/U\+(\w+)(?:-(\w+))?/g)) {
    for (let code = Number.parseInt(first, 16); code <= Number.parseInt(last, 16); code++) {
      letters += String.fromCodePoint(code);
    }
  }
  return letters;
}

/** Cuts the display font down to the letters that most pages need, which saves a third of it. */
export const commonLetters: Plugin = {
  name: "common-letters",
  config: () => ({ resolve: { alias: { "fraunces-common.woff2": CUT } } }),
  async buildStart() {
    if (process.env.VITEST) return;
    const letters = lettersIn(await readFile(STYLES, "utf8"));
    const font = await subsetFont(await readFile(WHOLE), letters, { targetFormat: "woff2" });
    await mkdir(dirname(CUT), { recursive: true });
    await writeFile(CUT, font);
  },
};
