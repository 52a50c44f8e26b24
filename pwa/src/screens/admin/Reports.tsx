import { call } from "../../api/call";
import { player } from "../../api/identity";
import type { Report } from "../../api/types";
import { Quote } from "../../features/moderation/Quote";
import { ago, list } from "../../i18n/format";
import { noteNames } from "../../i18n/people";
import { ActButton, ONCE } from "./ActButton";
import { banQuestion } from "./PlayerSheet";
import { Lines, Rows } from "./Rows";
import { t } from "./text";
import { usePages } from "./usePages";
import { whoIs } from "./whoIs";

export function Reports() {
  const pages = usePages(async (page_token) => {
    const page = await call("ListReports", { page_token });
    return [page.reports, page.next_page_token];
  });
  return (
    <Rows
      pages={pages}
      none={t("reports.none")}
      row={(one) => (
        <Row key={`${one.game_id} ${one.message?.id}`} report={one} onDone={pages.reload} />
      )}
    />
  );
}

function Row({
  report: { game_id, message, reporters },
  onDone,
}: {
  report: Report;
  onDone(): unknown;
}) {
  if (!message) return null;
  noteNames([message]);
  const named = { game_id, message_id: message.id };
  const { player_id, name } = message;
  const by = t("reports.by", { names: list(reporters.map(whoIs)) });
  return (
    <li class="stack">
      <Lines title={name} notes={[ago(message.time ?? ""), by]} />
      <Quote message={message} />
      <div class="actions">
        <ActButton label={t("dismiss")} act={() => call("DismissReport", named)} onDone={onDone} />
        <ActButton
          label={t("removeMessage")}
          act={() => call("RemoveMessage", named, ONCE)}
          onDone={onDone}
        />
        {player_id !== player.value?.id && (
          <ActButton
            kind="danger"
            label={t("ban")}
            question={banQuestion(name)}
            act={() => call("BanPlayer", { player_id })}
            onDone={onDone}
          />
        )}
      </div>
    </li>
  );
}
