import { call } from "../../api/call";
import { formatCode } from "../../api/server";
import type { Act } from "../../api/types";
import { language } from "../../i18n/language";
import { Lines, Rows } from "./Rows";
import { t } from "./text";
import { usePages } from "./usePages";
import { whoIs } from "./whoIs";

const WHEN = { dateStyle: "medium", timeStyle: "short" } as const;

export function Acts() {
  const pages = usePages(async (page_token) => {
    const page = await call("ListActs", { page_token });
    return [page.acts, page.next_page_token];
  });
  return (
    <Rows
      pages={pages}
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
    new Date(time).toLocaleString(language.value, WHEN),
    t("by", { name: whoIs(admin) }),
    game_id && formatCode(game_id),
    kind === "ACT_KIND_REMOVE_BOARD" && subject,
  ];
}
