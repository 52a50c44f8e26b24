import "./design/tokens.css";
import "./design/base.css";
import "./design/controls.css";
import "./design/layers.css";
import { render } from "preact";
import { catchInstallPrompt } from "./platform/install";
import { startRouting } from "./platform/router";
import { App } from "./shell/App";
import { applyPreferences } from "./shell/appearance";
import { clearLeftovers } from "./shell/leftovers";
import { startServiceWorker } from "./shell/updates";

applyPreferences();
startRouting();
catchInstallPrompt();
clearLeftovers();
startServiceWorker();
render(<App />, document.getElementById("app") as HTMLElement);
