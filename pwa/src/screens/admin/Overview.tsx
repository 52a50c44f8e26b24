import { call } from "../../api/call";
import { Pending } from "../../features/answers/Pending";
import { useAnswer } from "../../features/answers/useAnswer";
import { ago } from "../../i18n/format";
import { language } from "../../i18n/language";
import { t } from "./text";

const FIGURES = ["players", "games", "boards", "megabytes"] as const;

export function Overview() {
  const answer = useAnswer("", (signal) => call("GetOverview", {}, { signal }));
  const stored = answer.value;
  if (!stored) return <Pending answer={answer} />;
  return (
    <div class="card">
      <dl class="admin-figures">
        {FIGURES.map((name) => (
          <div key={name}>
            <dt class="label">{t(name)}</dt>
            <dd>{stored[name].toLocaleString(language.value)}</dd>
          </div>
        ))}
        <div class="admin-backup">
          <dt class="label">{t("backup")}</dt>
          <dd>{stored.backup_time ? ago(stored.backup_time) : t("backup.never")}</dd>
        </div>
      </dl>
      <p class="hint">{t("backup.hint")}</p>
    </div>
  );
}
