import { useSignal } from "@preact/signals";
import { call } from "../../api/call";
import { publicUrl } from "../../api/server";
import type { CreateTransferCodeResponse } from "../../api/types";
import { Button } from "../../design/Button";
import { OneUseCode } from "../../design/OneUseCode";
import { Sheet } from "../../design/Sheet";
import { useAttempt } from "../../design/toast";
import { t } from "./text";

/** A code for another device of the player's, or with `screen` for a TV that only watches. */
export function Transfer({ screen, onDone }: { screen?: true; onDone(): void }) {
  const kind = screen ? "tv" : "transfer";
  const issued = useSignal<CreateTransferCodeResponse | undefined>(undefined);
  const [busy, run] = useAttempt();
  const issue = async () => {
    issued.value = await call("CreateTransferCode", { screen });
  };
  const close = () => {
    issued.value = undefined;
    onDone();
  };
  const given = issued.value;
  return (
    <>
      <Button icon={screen ? "tv" : "qr"} busy={busy} onClick={() => run(issue)}>
        {t(kind)}
      </Button>
      {given && (
        <Sheet title={t(kind)} onClose={close}>
          <p>{t(`${kind}.text`)}</p>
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
