import { catalog } from "../../i18n/catalog";
import type en from "./text/en.json";

export const t = catalog<typeof en>(import.meta.glob("./text/*.json", { import: "default" }));
