import { useSignal } from "@preact/signals";
import { call } from "../../api/call";
import { publicUrl } from "../../api/server";
import type { CreateTransferCodeResponse } from "../../api/types";
import { Button } from "../../design/Button";
import { OneUseCode } from "../../design/OneUseCode";
import { Sheet } from "../../design/Sheet";
import { useAttempt } from "../../design/toast";
import { t } from "./text";

export function Transfer({ onDone }: { onDone(): void }) {
  const issued = useSignal<CreateTransferCodeResponse | undefined>(undefined);
  const [busy, run] = useAttempt();
  const issue = async () => {
    issued.value = await call("CreateTransferCode", {});
  };
  const close = () => {
    issued.value = undefined;
    onDone();
  };
  const given = issued.value;
  return (
    <>
      <Button icon="qr" busy={busy} onClick={() => run(issue)}>
        {t("transfer")}
      </Button>
      {given && (
        <Sheet title={t("transfer")} onClose={close}>
          <p>{t("transfer.text")}</p>
          <OneUseCode
            code={given.code}
            link={`${publicUrl()}/settings#code=${given.code}`}
            expires={given.expire_time}
          />
        </Sheet>
      )}
    </>
  );
}
