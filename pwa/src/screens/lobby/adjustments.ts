import type { Rules } from "../../api/types";
import { ruleName } from "../../features/rules/names";
import { percent } from "../../i18n/format";
import { modeName } from "../../i18n/names";
import { t } from "./text";

/** A sentence for each choice that had to give way in `fitted`, with the reason. */
export function adjustments(wished: Rules, fitted: Rules): string[] {
  const mode = modeName(fitted.mode);
  const setup = ruleName(fitted.setup as Parameters<typeof ruleName>[0]);
  const share = percent(fitted.win_percent / 100);
  const changed = (rule: keyof Rules) => !!wished[rule] && wished[rule] !== fitted[rule];
  return [
    changed("mode") && t("fit.mode", { mode }),
    changed("setup") &&
      (fitted.fog ? t("fit.setup.fog", { setup }) : t("fit.setup", { mode, setup })),
    changed("short_game") && t(fitted.team_size ? "fit.short.teams" : "fit.short"),
    changed("team_size") && t("fit.teams", { mode, size: wished.team_size }),
    changed("win_percent") &&
      (fitted.win_percent ? t("fit.share.raised", { share }) : t("fit.share", { mode })),
  ].filter((sentence) => sentence !== false);
}
