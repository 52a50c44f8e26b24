import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { player } from "../../api/identity";
import { publicUrl } from "../../api/server";
import { Button } from "../../design/Button";
import { install, installPrompt, isInstalled, isIos } from "../../platform/install";
import { arrive } from "./carrying";
import { IosSteps } from "./IosSteps";
import { Status } from "./Status";
import { t } from "./text";

export function Finish() {
  const trouble = useSignal<"lost" | "untrusted" | undefined>(undefined);
  const installed = useSignal(isInstalled());
  useEffect(() => {
    arrive().catch(() => (trouble.value = "lost"));
    // A guest who clicked through the browser's warning has HTTPS, but is refused a worker.
    if (!import.meta.env.DEV) {
      navigator.serviceWorker?.register("/sw.js").catch((error: Error) => {
        if (error.name === "SecurityError") trouble.value = "untrusted";
      });
    }
    const done = () => (installed.value = true);
    addEventListener("appinstalled", done);
    return () => removeEventListener("appinstalled", done);
  }, []);
  const steps = `${publicUrl()}/install`;
  // A player that was lost is still on the page that the guest came from.
  const startAgain = () => (trouble.value === "lost" ? history.back() : location.assign(steps));

  return (
    <>
      <section class="card stack">
        <h2>{t("finish")}</h2>
        {trouble.value ? (
          <Status icon="warning">{t(trouble.value)}</Status>
        ) : (
          <Status icon="check">
            {t(installed.value ? "installed" : "secure")}{" "}
            {player.value && t("playsAs", { name: player.value.name })}
          </Status>
        )}
        {trouble.value ? (
          <Button kind="primary" icon="undo" onClick={startAgain}>
            {t("again")}
          </Button>
        ) : (
          !installed.value && <Offer />
        )}
      </section>
      <Button icon="play" href="/">
        {t("play")}
      </Button>
    </>
  );
}

function Offer() {
  if (isIos()) return <IosSteps />;
  if (!installPrompt.value) return <p>{t("menu")}</p>;
  return (
    <Button kind="primary" icon="download" onClick={install}>
      {t("title")}
    </Button>
  );
}
