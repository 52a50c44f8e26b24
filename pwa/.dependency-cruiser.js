/** From the top down. A folder may import only from those after it. */
const LAYERS = [
  "shell",
  "screens",
  "features",
  "board",
  "model",
  "design",
  "i18n",
  "api",
  "platform",
];

const within = (folders) => `^src/(${folders.join("|")})/`;

export default {
  forbidden: [
    ...LAYERS.map((layer, index) => ({
      name: `nothing-upward-from-${layer}`,
      from: { path: within([layer]) },
      to: { path: "^src/", pathNot: within(LAYERS.slice(index)) },
    })),
    {
      name: "no-screen-imports-another",
      from: { path: "^src/screens/([^/]+)/" },
      to: { path: "^src/screens/", pathNot: "^src/screens/$1/" },
    },
    {
      name: "the-board-is-handed-its-drawing",
      from: { path: within(["board", "model"]), pathNot: "\\.(test|fixture)\\.ts$" },
      to: { path: "^src/api/drawings/drawings\\.ts$", reachable: true },
    },
    { name: "no-cycle", from: {}, to: { circular: true } },
    {
      name: "no-cycle-of-features",
      scope: "folder",
      from: { path: "^src/features/[^/]+$" },
      to: { circular: true },
    },
    // An import that cannot be followed would slip past every other rule.
    { name: "no-unresolved-import", from: {}, to: { couldNotResolve: true } },
  ].map((rule) => ({ ...rule, severity: "error" })),
  options: {
    // TypeScript 7 has no API to parse with, so the package `typescript` is 6, and `tsc` is 7.
    parser: "tsc",
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default"] },
  },
};
