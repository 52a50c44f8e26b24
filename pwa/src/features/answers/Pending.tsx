import { Button } from "../../design/Button";
import { useAttempt } from "../../design/toast";
import { refusalText } from "../../i18n/refusals";
import { t } from "./text";
import type { Answer } from "./useAnswer";
import type { Pages } from "./usePages";

interface Props {
  answer: Answer<unknown> & Pick<Pages<unknown>, "more">;
}

/** Stands for what has not come: the answer, why it failed, or its next page. */
export function Pending({ answer: { value, error, retry, more } }: Props) {
  const [busy, run] = useAttempt();
  const next = retry ?? more;
  return (
    <>
      {!value && !error && (
        <p class="soft" role="status">
          {t("loading")}
        </p>
      )}
      {!!error && (
        <p class="problem" role="alert">
          {refusalText(error)}
        </p>
      )}
      {next && (
        <Button busy={busy} onClick={() => run(next)}>
          {t(error ? "retry" : "more")}
        </Button>
      )}
    </>
  );
}
