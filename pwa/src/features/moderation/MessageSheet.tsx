import { call } from "../../api/call";
import { player } from "../../api/identity";
import type { ChatMessage } from "../../api/types";
import { Button } from "../../design/Button";
import { Sheet } from "../../design/Sheet";
import { toast, useAttempt } from "../../design/toast";
import { Quote } from "./Quote";
import { t } from "./text";

interface Props {
  gameId: string;
  message: ChatMessage;
  /** Those messages are no longer to be shown. */
  onGone(gone: (message: ChatMessage) => boolean): void;
  onClose(): void;
}

/** What a player can do about another's message. */
export function MessageSheet({ gameId, message, onGone, onClose }: Props) {
  const [busy, run] = useAttempt();
  const { name, player_id } = message;
  const named = { game_id: gameId, message_id: message.id };
  const finish = async (work: () => Promise<unknown>, done: string) => {
    if (!(await run(work))) return;
    onClose();
    toast(done);
  };
  const mute = async () => {
    await call("MutePlayer", { player_id });
    onGone((other) => other.player_id === player_id);
  };
  const report = () => call("ReportMessage", named);
  const remove = async () => {
    await call("RemoveMessage", named, { retries: 0 });
    onGone(({ id }) => id === message.id);
  };
  return (
    <Sheet title={t("title", { name })} onClose={onClose}>
      <Quote message={message} />
      <div>
        <Button wide icon="mute" busy={busy} onClick={() => finish(mute, t("muted", { name }))}>
          {t("mute", { name })}
        </Button>
        <p class="hint">{t("mute.hint")}</p>
      </div>
      <div>
        <Button wide icon="flag" busy={busy} onClick={() => finish(report, t("reported"))}>
          {t("report")}
        </Button>
        <p class="hint">{t("report.hint")}</p>
      </div>
      {player.value?.admin && (
        <Button kind="danger" icon="trash" busy={busy} onClick={() => finish(remove, t("removed"))}>
          {t("remove")}
        </Button>
      )}
    </Sheet>
  );
}
