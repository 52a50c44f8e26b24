import { localHttps } from "../../api/localHttps";
import { Button } from "../../design/Button";
import { Page } from "../../design/Page";
import { Check } from "./Check";
import { Finish } from "./Finish";
import { Trust } from "./Trust";
import { t } from "./text";
import "./install.css";

/** On plain http it leads to the host's own HTTPS, and there to the installed app. */
export function InstallScreen() {
  const offer = localHttps.value;
  return (
    <Page title={t("title")}>
      {offer ? (
        <>
          <p>{t("why")}</p>
          <Button icon="play" href="/">
            {t("skip")}
          </Button>
          <Trust offer={offer} />
          <Check offer={offer} />
        </>
      ) : (
        offer === null && (isSecureContext ? <Finish /> : <p class="card">{t("noHttps")}</p>)
      )}
    </Page>
  );
}
