import { useEffect, useState } from "preact/hooks";
import { serverSilent } from "../../api/connection";
import type { Game } from "../../api/types";
import { useNow } from "../../api/useNow";
import { Icon } from "../../design/Icon";
import { duration } from "../../i18n/format";
import { t } from "./text";
import "./clock.css";

const URGENT_SECONDS = 15;
/** A server that is back gives the time back within this. */
const EXTENSION_MS = 5000;

/** Whether the deadline may be void, since the server is or has just been silent. */
function useInDoubt(deadline: string): boolean {
  const silent = serverSilent();
  const [doubted, setDoubted] = useState("");
  useEffect(() => {
    if (silent) return setDoubted(deadline);
    const timer = setTimeout(() => setDoubted(""), EXTENSION_MS);
    return () => clearTimeout(timer);
  }, [silent, deadline]);
  return silent || doubted === deadline;
}

export function Clock({ deadline }: { deadline: string }) {
  const seconds = Math.max(0, Math.ceil((Date.parse(deadline) - useNow(true)) / 1000));
  const inDoubt = useInDoubt(deadline);
  const digits = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return (
    <span
      class="clock"
      role="timer"
      aria-label={t("timeLeft")}
      data-urgent={!inDoubt && seconds <= URGENT_SECONDS}
    >
      <Icon name="clock" size={16} />
      {inDoubt ? "–:––" : seconds < 3600 ? digits : duration(seconds)}
    </span>
  );
}

/** Says why the clock shows no time. */
export function ClockNote({ game }: { game: Game }) {
  return game.deadline && !game.paused && serverSilent() ? <p>{t("givenBack")}</p> : null;
}
