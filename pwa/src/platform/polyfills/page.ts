/** What the oldest browsers lack in a page. Import it first. */
import "./builtIns";
import { supplyDialog } from "./dialog";

if (!("showModal" in document.createElement("dialog"))) supplyDialog();

if (!CSS.supports("selector(:has(a))")) {
  import("css-has-pseudo/browser").then(({ default: watch }) => watch(document));
}
