import { Button } from "../../design/Button";
import { refusalText } from "../../i18n/refusals";
import { t } from "./text";
import type { Answer } from "./useAnswer";

/** Stands in for an answer that has not come, and says why if it will not. */
export function Pending({ answer }: { answer: Answer<unknown> }) {
  if (!answer.error) {
    return (
      <p class="soft" role="status">
        {t("loading")}
      </p>
    );
  }
  return (
    <div class="stack">
      <p class="problem" role="alert">
        {refusalText(answer.error)}
      </p>
      <Button onClick={answer.retry}>{t("retry")}</Button>
    </div>
  );
}
