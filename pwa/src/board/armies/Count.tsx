import { t } from "../text";
import { UNKNOWN } from "./counts";

/** A screen reader passes over a lone question mark, so it gets words instead. */
export function Count({ text }: { text: string }) {
  return text === UNKNOWN ? (
    <span role="img" aria-label={t("unknown")}>
      {text}
    </span>
  ) : (
    text
  );
}
