import { catalog } from "./catalog";
import type en from "./text/en.json";

export type TextKey = keyof typeof en;
export const t = catalog<typeof en>(import.meta.glob("./text/*.json", { import: "default" }));
