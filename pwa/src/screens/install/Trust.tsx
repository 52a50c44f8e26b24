import { useSignal } from "@preact/signals";
import type { LocalHttps } from "../../api/localHttps";
import { Button } from "../../design/Button";
import { Choice } from "../../design/forms/Choice";
import { STEPS, type System, thisSystem } from "./systems";
import { t } from "./text";

export function Trust({ offer }: { offer: LocalHttps }) {
  const system = useSignal(thisSystem());
  const List = system.value === "computer" ? "ul" : "ol";
  return (
    <section class="card stack">
      <h2>{t("trust")}</h2>
      <Choice
        label={t("system")}
        hideLabel
        value={system.value}
        options={(Object.keys(STEPS) as System[]).map((value) => ({ value, label: t(value) }))}
        onChange={(value) => (system.value = value)}
      />
      {/* iOS offers a profile only when it navigates to the file, and not when it saves it. */}
      <Button
        kind="primary"
        icon="download"
        href="/root.crt"
        download={system.value === "ios" ? undefined : "kamchatka.crt"}
      >
        {t("download")}
      </Button>
      <List class="install-steps">
        {STEPS[system.value].map((step) => (
          <li key={step}>{t(step, { name: offer.title })}</li>
        ))}
      </List>
      <details class="install-safety">
        <summary>{t("safe")}</summary>
        <div class="stack">
          <p>{t("safe.scope", { name: offer.title })}</p>
          <p>{t("safe.compare")}</p>
          <code>{offer.fingerprint}</code>
        </div>
      </details>
    </section>
  );
}
