import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { call } from "../../api/call";
import type { Player } from "../../api/types";
import { Button } from "../../design/Button";
import { attempt } from "../../design/toast";
import { noteNames } from "../../i18n/people";
import { t } from "./text";

/** Nothing, for a player who has muted nobody. */
export function MutedPlayers() {
  const muted = useSignal<Player[]>([]);
  const load = async () => {
    muted.value = (await call("ListMutedPlayers", {})).players;
  };
  // Offline, the banner says why the list is missing.
  useEffect(() => void load().catch(() => undefined), []);
  const unmute = (player_id: string) => call("UnmutePlayer", { player_id }).then(load);
  if (muted.value.length === 0) return null;
  noteNames(muted.value);
  return (
    <section class="card stack">
      <h2>{t("list")}</h2>
      <ul class="stack">
        {muted.value.map(({ id, name }) => (
          <li key={id} class="row">
            <bdi class="grow">{name}</bdi>
            <Button
              aria-label={`${t("unmute")}: ${name}`}
              onClick={() => attempt(() => unmute(id))}
            >
              {t("unmute")}
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}
