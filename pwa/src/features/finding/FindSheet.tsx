import { call } from "../../api/call";
import { ensurePlayer } from "../../api/identity";
import { randomHex } from "../../api/random";
import { Button } from "../../design/Button";
import { Choice } from "../../design/forms/Choice";
import { Select } from "../../design/forms/Select";
import { Switch } from "../../design/forms/Switch";
import { Sheet } from "../../design/Sheet";
import { useAttempt } from "../../design/toast";
import { clockName } from "../../i18n/names";
import { navigate } from "../../platform/router";
import { stored } from "../../platform/storage";
import { mayTakeSeat } from "../storageWarning/mayTakeSeat";
import { t } from "./text";

/** Few of each, so that people's wishes meet. 0 is any. */
const SEATS = [0, 2, 3, 4, 5];
const CLOCKS = [60, 180, 600, 86_400];

const wish = stored("findWish", { seats: 0, turn_seconds: 180, rated: false });

export function FindSheet({ onClose }: { onClose(): void }) {
  const [busy, run] = useAttempt();
  const change = (change: Partial<typeof wish.value>) =>
    (wish.value = { ...wish.value, ...change });
  const find = async () => {
    if (!(await mayTakeSeat())) return;
    await ensurePlayer();
    const { game } = await call("FindGame", { ...wish.value, entropy: randomHex() });
    navigate(`/g/${game.id}`);
  };
  return (
    <Sheet title={t("find")} onClose={onClose}>
      <Choice
        label={t("players")}
        value={wish.value.seats}
        options={SEATS.map((value) => ({ value, label: value || t("any") }))}
        onChange={(seats) => change({ seats })}
      />
      <Select
        label={t("clock")}
        value={wish.value.turn_seconds}
        options={CLOCKS.map((value) => ({ value, label: clockName(value) }))}
        onChange={(turn_seconds) => change({ turn_seconds })}
      />
      <Switch
        label={t("rated")}
        hint={t("rated.hint")}
        checked={wish.value.rated}
        onChange={(rated) => change({ rated })}
      />
      <p class="hint">{t("find.hint")}</p>
      <Button kind="primary" busy={busy} onClick={() => run(find)}>
        {t("find.go")}
      </Button>
    </Sheet>
  );
}
