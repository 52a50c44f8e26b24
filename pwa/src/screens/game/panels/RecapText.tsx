import { useMemo } from "preact/hooks";
import { Emblem } from "../../../board/armies/Emblem";
import { Button } from "../../../design/Button";
import { seatName } from "../../../features/narration/words";
import { list } from "../../../i18n/format";
import { continentName, territoryName } from "../../../i18n/names";
import { type Recap, recapOf } from "../../../model/recap";
import type { GameSession } from "../session";
import { t } from "../text";

const MOST_NAMED = 3;

export function useRecap(session: GameSession, wanted: boolean): Recap | undefined {
  const seat = session.me.value?.number;
  const { version } = session.game.value;
  const ready = wanted && session.log.complete.value;
  return useMemo(
    () =>
      ready && seat
        ? recapOf(session.board, session.log.moves.peek().slice(0, version), seat)
        : undefined,
    [session, ready, seat, version],
  );
}

export function RecapText({ session, recap }: { session: GameSession; recap: Recap }) {
  const { seats } = recap.before;
  const sentences = [
    ...recap.lost.map(({ seat, territories }) => {
      const named = territories.length <= MOST_NAMED;
      const where = named
        ? list(territories.map(territoryName))
        : t("territories.count", { count: territories.length });
      return t("recap.lost", { name: seatName(seats, seat), where });
    }),
    ...(recap.lost.length > 0 ? [] : [t("recap.held")]),
    ...(recap.troopsLost > 0 ? [t("recap.troops", { count: recap.troopsLost })] : []),
    ...recap.moments.map((moment) =>
      moment.kind === "lost"
        ? t("recap.continent", { continent: continentName(moment.continent) })
        : t("recap.out", { name: seatName(seats, moment.seat) }),
    ),
  ];
  const watch = () => {
    session.dismissNote();
    session.panel.value = undefined;
    session.queue.skip();
    session.show(recap.moves, recap.before, true);
  };
  return (
    <>
      <p>{sentences.join(" ")}</p>
      <div class="recap-foot">
        <ul aria-label={t("panel.territories")}>
          {recap.swings.map(({ seat, change }) => (
            <li key={seat}>
              <Emblem color={seats[seat - 1]?.color ?? "COLOR_GRAY"} size={16} />
              <span class="visually-hidden">{seatName(seats, seat)}</span>
              {change > 0 ? `+${change}` : `−${-change}`}
            </li>
          ))}
        </ul>
        <Button kind="quiet" icon="play" onClick={watch}>
          {t("recap.watch")}
        </Button>
      </div>
    </>
  );
}
