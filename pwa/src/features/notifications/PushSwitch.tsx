import { useLayoutEffect } from "preact/hooks";
import { Refusal } from "../../api/refusal";
import { Switch } from "../../design/forms/Switch";
import { toast, useAttempt } from "../../design/toast";
import { pushOn } from "../../platform/notifications";
import { disablePush, enablePush, keepPushCurrent } from "./push";
import { t } from "./text";

async function turnOn(): Promise<void> {
  try {
    if (!(await enablePush())) toast(t("push.blocked"), true);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    toast(t("push.failed"), true);
  }
}

export function PushSwitch() {
  const [busy, run] = useAttempt();
  useLayoutEffect(keepPushCurrent, []);
  return (
    <Switch
      label={t("push")}
      hint={t("push.hint")}
      checked={pushOn.value}
      disabled={busy}
      onChange={(on) => run(on ? turnOn : disablePush)}
    />
  );
}
