import { localHttps } from "../../api/localHttps";
import { Button } from "../../design/Button";
import { install, installPrompt, isInstalled, isIos } from "../../platform/install";
import { t } from "./text";

/** One tap where the browser offers that, or else the way to the steps. */
export function InstallButton() {
  const hasSteps = isSecureContext ? isIos() && !isInstalled() : localHttps.value;
  const action = installPrompt.value ? { onClick: install } : hasSteps && { href: "/install" };
  if (!action) return null;
  return (
    <Button kind="quiet" icon="download" {...action}>
      {t("install")}
    </Button>
  );
}
