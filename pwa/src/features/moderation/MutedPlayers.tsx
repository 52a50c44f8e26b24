import { call } from "../../api/call";
import { Button } from "../../design/Button";
import { attempt } from "../../design/toast";
import { noteNames } from "../../i18n/people";
import { useAnswer } from "../answers/useAnswer";
import { t } from "./text";

/** Nothing, for a player who has muted nobody. */
export function MutedPlayers() {
  // Offline, the banner says why the list is missing.
  const { value, reload } = useAnswer("", (signal) => call("ListMutedPlayers", {}, { signal }));
  const muted = value?.players ?? [];
  const unmute = (player_id: string) => call("UnmutePlayer", { player_id }).then(reload);
  if (muted.length === 0) return null;
  noteNames(muted);
  return (
    <section class="card stack">
      <h2>{t("list")}</h2>
      <ul class="stack">
        {muted.map(({ id, name }) => (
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
