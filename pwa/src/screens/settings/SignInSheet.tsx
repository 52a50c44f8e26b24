import { CodeForm } from "../../design/forms/CodeForm";
import { Sheet } from "../../design/Sheet";
import { enterCode } from "../../features/codes/enterCode";
import { dropFragment, fragment } from "../../platform/router";
import { t } from "./text";

/** Even a scanned code waits for a tap, since a link may come from anyone. */
export function SignInSheet() {
  return (
    <Sheet title={t("signIn")} onClose={dropFragment}>
      <p>{t("signIn.text")}</p>
      <CodeForm
        label={t("signIn.code")}
        action={t("signIn.action")}
        initial={fragment("code") ?? ""}
        onSubmit={(typed) => enterCode(typed, { expects: "secret", close: dropFragment })}
      />
    </Sheet>
  );
}
