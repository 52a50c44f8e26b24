import { publicUrl } from "../../api/server";
import { Select } from "../../design/forms/Select";
import { Icon } from "../../design/Icon";
import { clockName } from "../../i18n/names";
import { isLocalAddress } from "./reach";
import { t } from "./text";

const HOUR = 3600;
const DAY = 24 * HOUR;
const CLOCKS = [0, 30, 60, 120, 180, 300, 600, HOUR, 8 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY];

interface Props {
  seconds: number;
  onChange(seconds: number): void;
  /** The game cannot do without one. */
  required?: boolean;
}

export function ClockPicker({ seconds, onChange, required }: Props) {
  const clocks = [...new Set([...CLOCKS.slice(required ? 1 : 0), seconds])].sort((a, b) => a - b);
  return (
    <>
      <Select
        label={t("clock")}
        value={seconds}
        options={clocks.map((value) => ({ value, label: clockName(value) }))}
        onChange={onChange}
        hint={t(seconds ? "clock.on" : "clock.off")}
      />
      <LocalWarning seconds={seconds} />
    </>
  );
}

/** A game of days is of little use at an address that stops working at the front door. */
export function LocalWarning({ seconds }: { seconds: number }) {
  if (seconds < HOUR || !isLocalAddress(publicUrl())) return null;
  return (
    <p class="note">
      <Icon name="warning" />
      {t("clock.local")}
    </p>
  );
}
