import { Icon } from "../../design/Icon";
import type { Mark } from "./marks";
import { t } from "./text";
import "./badge.css";

/** As in chess, so that no mark depends on its colour. */
const SIGNS = { slip: "?!", mistake: "?", blunder: "??", decided: "–" };

export function Sign({ mark }: { mark: Mark }) {
  return (
    <i class="coach-sign" data-mark={mark} aria-hidden="true">
      {mark === "good" || mark === "standIn" ? (
        <Icon name={mark === "good" ? "check" : "bot"} size={15} />
      ) : (
        SIGNS[mark]
      )}
    </i>
  );
}

export const markName = (mark: Mark) => t(`mark.${mark}`);

export function Badge({ mark }: { mark: Mark }) {
  return (
    <b class="coach-badge">
      <Sign mark={mark} />
      {markName(mark)}
    </b>
  );
}
