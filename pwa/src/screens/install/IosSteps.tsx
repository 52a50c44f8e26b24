import { useSignal } from "@preact/signals";
import { call } from "../../api/call";
import { player } from "../../api/identity";
import { formatCode } from "../../api/server";
import { Button } from "../../design/Button";
import { CopyButton } from "../../design/CopyButton";
import { useAttempt } from "../../design/toast";
import { t } from "./text";

/** The installed app does not share Safari's storage, so the player needs one more code. */
export function IosSteps() {
  const code = useSignal("");
  const [busy, run] = useAttempt();
  const issue = async () => {
    code.value = formatCode((await call("CreateTransferCode", {})).code);
  };
  return (
    <>
      <ol class="install-steps">
        <li>{t("ios.add")}</li>
        {player.value && <li>{t("ios.code")}</li>}
      </ol>
      {player.value && (
        <>
          <Button icon="key" busy={busy} onClick={() => run(issue)}>
            {t("code")}
          </Button>
          <p class="code install-code" role="status">
            {code.value}
          </p>
          {code.value && <CopyButton text={code.value} label={t("code.copy")} />}
        </>
      )}
    </>
  );
}
