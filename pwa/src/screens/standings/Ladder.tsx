import { player } from "../../api/identity";
import type { Standing } from "../../api/types";
import { Rating } from "../../features/results/Rating";
import { noteNames } from "../../i18n/people";
import { t } from "./text";

export function Ladder({ standings }: { standings: readonly Standing[] }) {
  const named = standings.flatMap((row) => (row.player ? [{ ...row, player: row.player }] : []));
  // A game that ends between two pages can put a player on both.
  const rows = [...new Map(named.map((row) => [row.player.id, row])).values()];
  noteNames(rows.map((row) => row.player));
  return (
    <div class="card ladder">
      <table class="results-table" aria-label={t("title")}>
        <thead>
          <tr>
            <th scope="col">
              <span aria-hidden="true">#</span>
              <span class="visually-hidden">{t("rank")}</span>
            </th>
            <th scope="col" class="results-subject">
              {t("player")}
            </th>
            <th scope="col">{t("rating")}</th>
            <th scope="col">{t("games")}</th>
            <th scope="col">{t("wins")}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.player.id} aria-current={row.player.id === player.value?.id || undefined}>
              <td class="soft">{row.rank}</td>
              <th scope="row" class="results-subject">
                <a href={`/players/${row.player.id}`}>{row.player.name}</a>
              </th>
              <td>
                <b>
                  <Rating standing={row} />
                </b>
              </td>
              <td>{row.games}</td>
              <td>{row.wins}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.some((row) => row.provisional) && <p class="hint">{t("provisional")}</p>}
    </div>
  );
}
