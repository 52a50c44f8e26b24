import { player, signIn } from "../../api/identity";
import { CodeForm } from "../../design/forms/CodeForm";
import { Icon } from "../../design/Icon";
import { Sheet } from "../../design/Sheet";
import { toast } from "../../design/toast";
import { dropFragment, fragment, navigate } from "../../platform/router";
import { t } from "./text";

async function enter(typed: string): Promise<void> {
  // What was copied on the other device is a link.
  await signIn(typed.replace(/^.*#code=/is, ""));
  navigate("/", { replace: true });
  toast(t("signIn.done", { name: player.value?.name ?? "" }));
}

/** Even a scanned code waits for a tap: it replaces the player that this browser was. */
export function SignInSheet() {
  return (
    <Sheet title={t("signIn")} onClose={dropFragment}>
      <p>{t("signIn.text")}</p>
      {player.value && (
        <p class="note">
          <Icon name="warning" />
          <span class="grow">{t("signIn.replaces", { name: player.value.name })}</span>
        </p>
      )}
      <CodeForm
        label={t("signIn.code")}
        action={t("signIn.action")}
        initial={fragment("code") ?? ""}
        onSubmit={enter}
      />
    </Sheet>
  );
}
