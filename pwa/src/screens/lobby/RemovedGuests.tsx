import type { Feed } from "../../api/feed/feed";
import type { Game } from "../../api/types";
import { Button } from "../../design/Button";
import { attempt } from "../../design/toast";
import { t } from "./text";

export function RemovedGuests({ feed, game }: { feed: Feed; game: Game }) {
  return (
    <section class="card stack">
      <div>
        <h2>{t("removed")}</h2>
        <p class="hint">{t("removed.hint")}</p>
      </div>
      <ul class="stack">
        {game.removed.map(({ player_id, name }) => (
          <li key={player_id} class="row">
            <strong class="grow">{name}</strong>
            <Button
              aria-label={t("letBack.named", { name })}
              onClick={() => attempt(() => feed.table({ let_back: { player_id } }))}
            >
              {t("letBack")}
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}
