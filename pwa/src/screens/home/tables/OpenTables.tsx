import { useSignal } from "@preact/signals";
import { useId } from "preact/hooks";
import { call } from "../../../api/call";
import { joinGame } from "../../../api/games";
import { mySeats } from "../../../api/identity";
import type { GameSummary } from "../../../api/types";
import { Button } from "../../../design/Button";
import { useAttempt } from "../../../design/toast";
import { boardName } from "../../../features/boards/names";
import { FindSheet } from "../../../features/finding/FindSheet";
import { t as finding } from "../../../features/finding/text";
import { roundLimitName, variantNames } from "../../../features/rules/names";
import { mayTakeSeat } from "../../../features/storageWarning/mayTakeSeat";
import { isolated } from "../../../i18n/bidi";
import { clockName, modeName } from "../../../i18n/names";
import { noteNames } from "../../../i18n/people";
import { navigate } from "../../../platform/router";
import { t } from "./text";
import "./tables.css";

const SHOWN_AT_FIRST = 4;

export function OpenTables({ tables }: { tables: readonly GameSummary[] }) {
  const searching = useSignal(false);
  const all = useSignal(false);
  // The longest waiting come first, so that a new table pushes no button from under a finger.
  const others = tables.filter(isForPeople).reverse();
  const shown = all.value ? others : others.slice(0, SHOWN_AT_FIRST);
  return (
    <section class="games open-tables">
      <div class="row">
        <h2 class="grow">{t("title")}</h2>
        <Button icon="target" onClick={() => (searching.value = true)}>
          {finding("find")}
        </Button>
      </div>
      {others.length === 0 && <p class="hint">{t("none")}</p>}
      {others.length > 0 && (
        <ul>
          {shown.map((table) => (
            <TableRow key={table.id} table={table} />
          ))}
        </ul>
      )}
      {shown.length < others.length && (
        <Button kind="quiet" wide onClick={() => (all.value = true)}>
          {t("all", { count: others.length })}
        </Button>
      )}
      {searching.value && <FindSheet onClose={() => (searching.value = false)} />}
    </section>
  );
}

/** One's own tables are in one's own list, and a rated table of programs seats no person. */
function isForPeople(table: GameSummary): boolean {
  return !mySeats(table).length && !(table.rated && table.seats.some((seat) => seat.program));
}

function TableRow({ table }: { table: GameSummary }) {
  const [busy, run] = useAttempt();
  const words = useId();
  noteNames(table.seats);
  const seats = table.seats.filter((seat) => seat.kind !== "SEAT_KIND_NEUTRAL");
  const taken = seats.filter((seat) => seat.kind !== "SEAT_KIND_OPEN");
  const names = taken.map(({ name, bot }) => (bot ? t("bot", { name }) : isolated(name)));
  const facts = [
    modeName(table.mode),
    isolated(boardName(table.board_id)),
    ...variantNames(table.rules),
    table.rules?.round_limit && roundLimitName(table.rules.round_limit),
  ];
  const sit = async () => {
    if (!(await mayTakeSeat())) return;
    // The dice can be vouched for only if their commitment was seen first.
    await joinGame((await call("GetGame", { game_id: table.id })).game, {});
    navigate(`/g/${table.id}`);
  };
  return (
    <li class="game-item">
      <a class="game-row" href={`/g/${table.id}`}>
        <span class="grow" id={words}>
          <strong>{names.join(", ") || t("empty")}</strong>
          <em>
            {[
              t("seats", { taken: taken.length, seats: seats.length }),
              table.rated && t("rated"),
              clockName(table.rules?.turn_seconds ?? 0),
            ]
              .filter(Boolean)
              .join(" · ")}
          </em>
          <small class="soft">{facts.filter(Boolean).join(" · ")}</small>
        </span>
      </a>
      <Button aria-describedby={words} busy={busy} onClick={() => run(sit)}>
        {t("sit")}
      </Button>
    </li>
  );
}
