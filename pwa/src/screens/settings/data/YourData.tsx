import { useSignal } from "@preact/signals";
import { call } from "../../../api/call";
import { become } from "../../../api/credentials";
import { refused } from "../../../api/refusal";
import { request } from "../../../api/request";
import type { Player } from "../../../api/types";
import { Button } from "../../../design/Button";
import { Switch } from "../../../design/forms/Switch";
import { Icon } from "../../../design/Icon";
import { Sheet } from "../../../design/Sheet";
import { toast, useAttempt } from "../../../design/toast";
import { saveFile } from "../../../platform/saveFile";
import { t } from "./text";

const LOSSES = [
  ["phone", "loses.devices"],
  ["trash", "loses.games"],
  ["info", "loses.name"],
] as const;

export function YourData({ player }: { player: Player }) {
  const asking = useSignal(false);
  return (
    <section class="card stack">
      <h2>{t("title")}</h2>
      <p class="soft">{t("text")}</p>
      <Download />
      <Button icon="trash" onClick={() => (asking.value = true)}>
        {t("erase")}
      </Button>
      {asking.value && <EraseSheet name={player.name} onClose={() => (asking.value = false)} />}
    </section>
  );
}

function Download() {
  const [busy, run] = useAttempt();
  const download = async () => {
    const response = await request("/v1/players/me/export");
    saveFile("kamchatka-player.json", await response.blob());
  };
  return (
    <Button icon="download" busy={busy} onClick={() => run(() => download().catch(explain))}>
      {t("download")}
    </Button>
  );
}

function EraseSheet({ name, onClose }: { name: string; onClose(): void }) {
  const sure = useSignal(false);
  const [busy, run] = useAttempt();
  const erase = async () => {
    // A second try could not tell an erased player from a device that was signed out.
    await call("DeletePlayer", {}, { retries: 0 });
    become(undefined);
    toast(t("done"));
  };
  return (
    <Sheet title={t("question", { name })} onClose={onClose}>
      <ul class="settings-points">
        {LOSSES.map(([icon, loss]) => (
          <li key={loss}>
            <Icon name={icon} />
            {t(loss)}
          </li>
        ))}
      </ul>
      <p class="soft">{t("copies")}</p>
      <Download />
      <Switch label={t("sure")} checked={sure.value} onChange={(on) => (sure.value = on)} />
      <div class="actions">
        <Button onClick={onClose}>{t("cancel")}</Button>
        <Button
          kind="danger"
          busy={busy}
          disabled={!sure.value}
          onClick={() => run(() => erase().catch(explain))}
        >
          {t("action")}
        </Button>
      </div>
    </Sheet>
  );
}

/** A server of release 1 has neither call. */
function explain(error: unknown): void {
  if (!(refused(error, "ROUTE_NOT_FOUND") || refused(error, "METHOD_NOT_ALLOWED"))) throw error;
  toast(t("tooOld"), true);
}
