import { IconButton } from "../../design/Button";
import { language } from "../../i18n/language";
import { type Playhead, SPEEDS } from "./playhead";
import { t } from "./text";

const UNITS = ["move", "turn", "round"] as const;

export function Transport({ playhead }: { playhead: Playhead }) {
  const { start, last } = playhead.timeline.value;
  const [unit, playing] = [playhead.unit.value, playhead.playing.value];
  return (
    <div class="replay-transport">
      <select
        class="field"
        aria-label={t("unit")}
        value={unit}
        onChange={(event) => {
          playhead.unit.value = UNITS[event.currentTarget.selectedIndex] ?? unit;
        }}
      >
        {UNITS.map((each) => (
          <option key={each} value={each}>
            {t(`unit.${each}`)}
          </option>
        ))}
      </select>
      <IconButton icon="skip-back" label={t("toStart")} onClick={() => playhead.seek(start)} />
      <IconButton
        icon="step-back"
        data-repeats
        label={t(`previous.${unit}`)}
        onClick={() => playhead.step(-1)}
      />
      <IconButton
        kind="primary"
        icon={playing ? "pause" : "play"}
        label={t(playing ? "pause" : "play")}
        onClick={() => playhead.toggle()}
      />
      <IconButton
        icon="step-forward"
        data-repeats
        label={t(`next.${unit}`)}
        onClick={() => playhead.step(1)}
      />
      <IconButton icon="skip-forward" label={t("toEnd")} onClick={() => playhead.seek(last)} />
      <select
        class="field replay-speed"
        aria-label={t("speed")}
        value={playhead.speed.value}
        onChange={(event) => {
          playhead.speed.value = Number(event.currentTarget.value);
        }}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed.toLocaleString(language.value)}×
          </option>
        ))}
      </select>
    </div>
  );
}
