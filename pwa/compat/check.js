/** Holds the app to the oldest browsers. Each argument is a folder of built files or a tsconfig. */
import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { isAllowed } from "./allowed.js";
import { checkScript } from "./checkScripts.js";
import { checkStyles } from "./checkStyles.js";
import { lacking } from "./support.js";

const CHECKS = { ".js": checkScript, ".css": checkStyles };

function checkBuilt(folder) {
  return readdirSync(folder, { recursive: true }).flatMap((name) => {
    const found = CHECKS[extname(name)]?.(readFileSync(join(folder, name), "utf8")) ?? [];
    return [...found].map(([feature, where]) => [feature, `${name}: ${where}`]);
  });
}

const faults = [];
for (const path of process.argv.slice(2)) {
  const check = path.endsWith(".json")
    ? (await import("./checkSources.js")).checkSources
    : checkBuilt;
  faults.push(...check(path).filter(([feature]) => !isAllowed(feature)));
}
for (const [feature, where] of faults) {
  console.log(
    `${feature} is too new for ${lacking(feature).join(" and ") || "the oldest browsers"}: ${where}`,
  );
}
if (faults.length) {
  console.error('Do without it, or see "Old browsers" in docs/app.md.');
  process.exitCode = 1;
}
