import { useSignal } from "@preact/signals";
import { call } from "../../api/call";
import { become } from "../../api/credentials";
import { deviceName } from "../../api/identity";
import { refused } from "../../api/refusal";
import { Button } from "../../design/Button";
import { NameField } from "../../design/forms/NameField";
import { useAttempt } from "../../design/toast";
import { refusalText } from "../../i18n/refusals";
import { dropFragment } from "../../platform/router";
import { goIn } from "./knock";
import { t } from "./text";

export function JoinForm({ invitation }: { invitation: string }) {
  const name = useSignal("");
  const problem = useSignal("");
  const [busy, run] = useAttempt();
  const join = async () => {
    const request = { name: name.value, device_name: deviceName(), invite_code: invitation };
    try {
      const made = await call("CreatePlayer", request);
      become(made);
      goIn(made.player.name);
    } catch (error) {
      problem.value = refused(error, "CODE_NOT_FOUND") ? t("invited.spent") : refusalText(error);
    }
  };
  const submit = (event: Event) => {
    event.preventDefault();
    problem.value = "";
    void run(join);
  };
  return (
    <form class="stack" onSubmit={submit}>
      <div>
        <NameField label={t("invited.name")} name={name} />
        <p class="hint problem" role="alert">
          {problem.value}
        </p>
      </div>
      <Button kind="primary" type="submit" busy={busy} disabled={!name.value.trim()}>
        {t("invited.action")}
      </Button>
      <Button kind="quiet" onClick={dropFragment}>
        {t("invited.other")}
      </Button>
    </form>
  );
}
