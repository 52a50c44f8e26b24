import { call } from "../../api/call";
import { ago } from "../../i18n/format";
import { language } from "../../i18n/language";
import { Rows } from "./Rows";
import { t } from "./text";
import { usePages } from "./usePages";

const FIGURES = ["players", "games", "boards", "megabytes"] as const;

export function Overview() {
  const pages = usePages(async () => [[await call("GetOverview", {})], ""]);
  return (
    <Rows
      pages={pages}
      none=""
      row={(stored) => (
        <li key="overview">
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
        </li>
      )}
    />
  );
}
