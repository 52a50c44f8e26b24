import { useNow } from "../../api/useNow";
import { Icon } from "../../design/Icon";
import { duration } from "../../i18n/format";
import { t } from "./text";
import "./clock.css";

const URGENT_SECONDS = 15;

export function Clock({ deadline }: { deadline: string }) {
  const seconds = Math.max(0, Math.ceil((Date.parse(deadline) - useNow(true)) / 1000));
  const digits = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return (
    <span
      class="clock"
      role="timer"
      aria-label={t("timeLeft")}
      data-urgent={seconds <= URGENT_SECONDS}
    >
      <Icon name="clock" size={16} />
      {seconds < 3600 ? digits : duration(seconds)}
    </span>
  );
}
