import "./design/tokens.css";
import "./design/base.css";
import "./design/controls.css";
import "./design/layers.css";
import { render } from "preact";
import { App } from "./app/App";
import { catchInstallPrompt } from "./app/install";
import { applyPreferences } from "./app/preferences";
import { startRouting } from "./app/router";
import { startServiceWorker } from "./app/updates";

applyPreferences();
startRouting();
catchInstallPrompt();
startServiceWorker();
render(<App />, document.getElementById("app") as HTMLElement);
