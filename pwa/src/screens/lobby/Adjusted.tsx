import type { Rules } from "../../api/types";
import { IconButton } from "../../design/Button";
import { adjustments } from "./adjustments";
import { t } from "./text";

interface Props {
  wished: Rules;
  fitted: Rules;
  /** Until this is called, the choices come back if the table suits them again. */
  onAccept(): void;
}

/** Says which choices have given way. It stands by the button that would settle them. */
export function Adjusted({ wished, fitted, onAccept }: Props) {
  const sentences = adjustments(wished, fitted);
  return (
    <div class="lobby-adjusted" aria-live="polite">
      {sentences.length > 0 && (
        <div class="note">
          <p class="grow">{sentences.join(" ")}</p>
          <IconButton icon="check" label={t("fit.accept")} onClick={onAccept} />
        </div>
      )}
    </div>
  );
}
