import { useSignal } from "@preact/signals";
import { call } from "../../api/call";
import { publicUrl } from "../../api/server";
import { Button } from "../../design/Button";
import { CopyButton } from "../../design/CopyButton";
import { confirm } from "../../design/confirm";
import { Sheet } from "../../design/Sheet";
import { useAttempt } from "../../design/toast";
import { t } from "./text";

export function RecoveryKey() {
  const key = useSignal("");
  const [busy, run] = useAttempt();
  const create = async () => {
    const question = { title: t("key"), text: t("key.text"), action: t("key.action") };
    if (await confirm(question)) key.value = (await call("CreateRecoveryKey", {})).key;
  };
  const file = `Kamchatka\n${publicUrl()}/settings\n${t("key")}: ${key.value}\n`;
  return (
    <>
      <Button icon="key" busy={busy} onClick={() => run(create)}>
        {t("key")}
      </Button>
      {key.value && (
        <Sheet title={t("key")} onClose={() => (key.value = "")}>
          <p>{t("key.keep")}</p>
          <p class="code settings-key">{key.value}</p>
          <div class="actions">
            <CopyButton text={key.value} label={t("key.copy")} />
            <Button
              icon="download"
              href={`data:text/plain;charset=utf-8,${encodeURIComponent(file)}`}
              download="kamchatka-recovery-key.txt"
            >
              {t("key.save")}
            </Button>
          </div>
        </Sheet>
      )}
    </>
  );
}
