import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { call } from "../../api/call";
import { refused } from "../../api/refusal";
import { publicUrl } from "../../api/server";
import { Button } from "../../design/Button";
import { CopyButton } from "../../design/CopyButton";
import { confirm } from "../../design/confirm";
import { Sheet } from "../../design/Sheet";
import { useAttempt } from "../../design/toast";
import { t } from "./text";
import "./recovery.css";

/** The earlier key works until this one has been shown. A server of release 1 ends it at once. */
async function makeKey(): Promise<string> {
  const made = await call("CreateRecoveryKey", { keep_earlier: true }, { retries: 3 }).catch(
    (error: unknown) => {
      if (!refused(error, "UNKNOWN_FIELD")) throw error;
      return call("CreateRecoveryKey", {});
    },
  );
  return made.key;
}

interface Props {
  /** The player is known to have no key, so there is nothing to ask. */
  first?: boolean;
  onDone?(): void;
}

export function RecoveryKey({ first, onDone }: Props) {
  const key = useSignal("");
  const [busy, run] = useAttempt();
  const create = async () => {
    const question = { title: t("key"), text: t("key.text"), action: t("key.action") };
    if (first || (await confirm(question))) key.value = await makeKey();
  };
  useEffect(() => {
    if (!key.value) return;
    // If this never gets through, both keys work.
    call("ConfirmRecoveryKey", { key: key.value }, { retries: 30 }).catch(() => undefined);
  }, [key.value]);
  const close = () => {
    key.value = "";
    onDone?.();
  };
  const file = `Kamchatka\n${publicUrl()}/settings\n${t("key")}: ${key.value}\n`;
  return (
    <>
      <Button icon="key" busy={busy} onClick={() => run(create)}>
        {t(first ? "key.action" : "key")}
      </Button>
      {key.value && (
        <Sheet title={t("key")} onClose={close}>
          <p>{t("key.keep")}</p>
          <p class="code recovery-key">{key.value}</p>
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
