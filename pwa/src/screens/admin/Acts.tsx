import { formatCode } from "../../api/server";
import type { Act } from "../../api/types";
import { usePages } from "../../features/answers/usePages";
import { locale } from "../../i18n/format";
import { Lines, Rows } from "./Rows";
import { t } from "./text";
import { whoIs } from "./whoIs";

const WHEN = { dateStyle: "medium", timeStyle: "short" } as const;

export function Acts() {
  const pages = usePages("ListActs", {});
  return (
    <Rows
      answer={pages}
      items={pages.value?.flatMap((page) => page.acts)}
      none={t("acts.none")}
      row={(act) => (
        <li key={act.id}>
          <Lines
            title={t(`act.${act.kind}`, { name: whoIs(act.player) }) || act.kind}
            notes={notes(act)}
          />
        </li>
      )}
    />
  );
}

function notes({ time = "", admin, game_id, kind, subject }: Act) {
  return [
    new Date(time).toLocaleString(locale.value, WHEN),
    t("by", { name: whoIs(admin) }),
    game_id && formatCode(game_id),
    kind === "ACT_KIND_REMOVE_BOARD" && subject,
  ];
}
