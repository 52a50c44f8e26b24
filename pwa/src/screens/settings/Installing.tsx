import { localHttps } from "../../api/localHttps";
import { Button } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { PushSwitch } from "../../features/notifications/PushSwitch";
import { canPush } from "../../features/notifications/push";
import { install, installPrompt, isInstalled, isIos } from "../../platform/install";
import { t } from "./text";

/** Installing and notifications, or what stands in their way on this device. */
export function Installing() {
  return (
    <section class="card stack">
      <h2>{t("app")}</h2>
      {isSecureContext ? <Offer /> : <WithoutHttps />}
    </section>
  );
}

function Offer() {
  const iosSteps = isIos() && !isInstalled();
  return (
    <>
      {canPush() ? <PushSwitch /> : !iosSteps && <p class="soft">{t("push.none")}</p>}
      {iosSteps ? (
        <>
          <p>{t("ios")}</p>
          <ol class="settings-points">
            <li>
              <Icon name="share" />
              {t("ios.share")}
            </li>
            <li>
              <Icon name="plus" />
              {t("ios.add")}
            </li>
            <li>
              <Icon name="key" />
              {t("ios.code")}
            </li>
          </ol>
        </>
      ) : installPrompt.value ? (
        <Button kind="primary" icon="download" onClick={install}>
          {t("install")}
        </Button>
      ) : (
        <p class="soft">{t(isInstalled() ? "installed" : "install.menu")}</p>
      )}
    </>
  );
}

function WithoutHttps() {
  if (localHttps.value) {
    return (
      <Button kind="primary" icon="download" href="/install">
        {t("install")}
      </Button>
    );
  }
  return (
    <>
      <p>{t("http")}</p>
      <ul class="settings-points">
        <li>
          <Icon name="bell" />
          {t("http.push")}
        </li>
        <li>
          <Icon name="download" />
          {t("http.install")}
        </li>
        <li>
          <Icon name="shield" />
          {t("http.private")}
        </li>
      </ul>
    </>
  );
}
