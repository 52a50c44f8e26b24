import { call } from "../../api/call";
import type { Feed } from "../../api/feed/feed";
import { ensurePlayer } from "../../api/identity";
import { formatCode } from "../../api/server";
import { CodeForm } from "../../design/forms/CodeForm";
import { Sheet } from "../../design/Sheet";
import { toast } from "../../design/toast";
import { dropFragment, fragment } from "../../platform/router";
import { t } from "./text";

/** For a guest who has lost every device and key, and has a code from the host. */
export function ReclaimSheet({
  feed,
  code,
  onClose,
}: {
  feed: Feed;
  code?: string;
  onClose(): void;
}) {
  const reclaim = async (code: string) => {
    await ensurePlayer();
    await call("ReclaimSeat", { game_id: feed.id, code });
    await feed.refresh();
    onClose();
    toast(t("reclaim.done"));
  };
  return (
    <Sheet title={t("reclaim")} onClose={onClose}>
      <p>{t(code ? "reclaim.linked" : "reclaim.text")}</p>
      <CodeForm
        label={t("reclaim.code")}
        action={t("reclaim.action")}
        initial={code}
        onSubmit={reclaim}
      />
    </Sheet>
  );
}

/** The same, opened by the link in the host's QR code. */
export function LinkedReclaim({ feed }: { feed: Feed }) {
  return (
    <ReclaimSheet feed={feed} code={formatCode(fragment("seat") ?? "")} onClose={dropFragment} />
  );
}
