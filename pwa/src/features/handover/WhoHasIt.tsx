import { useRef } from "preact/hooks";
import type { Feed } from "../../api/feed/feed";
import type { Seat } from "../../api/types";
import { Emblem } from "../../board/armies/Emblem";
import { Button } from "../../design/Button";
import { useAttempt } from "../../design/toast";
import { t } from "./text";
import "./handover.css";

interface Props {
  feed: Feed;
  /** Those who may take the phone. */
  seats: readonly Seat[];
  onTake(seat: number): Promise<void>;
  /** Words who has the phone. */
  says?(name: string): string;
  unread?(seat: Seat): number;
}

/** On a passed-round phone: who has it and a way to put it down, or else the question who does. */
export function WhoHasIt({ feed, seats, onTake, says, unread }: Props) {
  const [busy, run] = useAttempt();
  const group = useRef<HTMLDivElement>(null);
  const holder = feed.game.value?.seats[feed.holder.value - 1];
  const press = (work: () => Promise<void>) => () => {
    // The button is about to go, and would take the focus with it.
    group.current?.focus({ preventScroll: true });
    void run(work);
  };
  const words = holder && (says?.(holder.name) ?? t("has", { name: holder.name }));
  return (
    <div ref={group} class="who-has-it" data-held={!!holder} tabIndex={-1}>
      {holder && <Emblem color={holder.color} />}
      <p class={holder ? "grow" : "label"} aria-live="polite">
        {words ?? t("who")}
      </p>
      {holder ? (
        <Button kind="quiet" onClick={press(() => feed.viewAs(0))}>
          {t("hide")}
        </Button>
      ) : (
        <div class="actions">
          {seats.map((seat) => {
            const count = unread?.(seat);
            return (
              <Button key={seat.number} busy={busy} onClick={press(() => onTake(seat.number))}>
                <Emblem color={seat.color} />
                {seat.name} {count ? <b>{t("unread", { count })}</b> : null}
              </Button>
            );
          })}
        </div>
      )}
    </div>
  );
}
