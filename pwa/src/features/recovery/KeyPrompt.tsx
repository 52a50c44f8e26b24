import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { call } from "../../api/call";
import { Button } from "../../design/Button";
import { stored } from "../../platform/storage";
import { RecoveryKey } from "./RecoveryKey";
import { t } from "./text";

const DAYS_MS = 2 * 86_400_000;

const settled = stored("keyPromptSettled", false);

interface Props {
  /** When one of the player's games last moved, in milliseconds. */
  lastPlayed: number;
  /** No game waits for the player. */
  quiet: boolean;
}

/** Asks a player who has played for days to save a key, until it is answered once. */
export function KeyPrompt({ lastPlayed, quiet }: Props) {
  const due = useSignal(false);
  const worthAsking = quiet && lastPlayed > 0 && !settled.value;
  useEffect(() => {
    if (!worthAsking) return;
    const look = async () => {
      const { devices, has_recovery_key } = await call("ListDevices", {}, { retries: 0 });
      if (has_recovery_key) settled.value = true;
      due.value = lastPlayed - Date.parse(devices[0]?.create_time ?? "") >= DAYS_MS;
    };
    if (!due.value) look().catch(() => undefined);
  }, [worthAsking]);
  // Once shown it stays, since a turn that arrives must not take the key off the screen.
  if (!due.value || settled.value) return null;
  const settle = () => (settled.value = true);
  return (
    <section class="card stack">
      <h2>{t("prompt")}</h2>
      <p>{t("prompt.text")}</p>
      <div class="actions">
        <Button kind="quiet" onClick={settle}>
          {t("prompt.no")}
        </Button>
        <RecoveryKey first onDone={settle} />
      </div>
    </section>
  );
}
