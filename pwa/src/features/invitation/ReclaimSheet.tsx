import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { call } from "../../api/call";
import type { Feed } from "../../api/feed/feed";
import { ensurePlayer, mySeats, player, rename } from "../../api/identity";
import { isMadeUp } from "../../api/madeUpNames";
import { formatCode } from "../../api/server";
import type { ReclaimSeatResponse } from "../../api/types";
import { Emblem } from "../../board/armies/Emblem";
import { Button } from "../../design/Button";
import { CodeForm } from "../../design/forms/CodeForm";
import { GuardedButton } from "../../design/GuardedButton";
import { Icon } from "../../design/Icon";
import { Sheet } from "../../design/Sheet";
import { toast, useAttempt } from "../../design/toast";
import { list } from "../../i18n/format";
import { colorName } from "../../i18n/names";
import { dropFragment, fragment } from "../../platform/router";
import { enterCode } from "../codes/enterCode";
import { mayTakeSeat } from "../storageWarning/mayTakeSeat";
import { t } from "./text";

interface Props {
  feed: Feed;
  code?: string;
  onClose(): void;
}

/** For a guest who has lost every device and key, and has a code from the host. */
export function ReclaimSheet({ feed, code, onClose }: Props) {
  const preview = useSignal<(ReclaimSeatResponse & { code: string }) | undefined>(undefined);
  const look = async (code: string) => {
    await ensurePlayer();
    const answer = await call("ReclaimSeat", { game_id: feed.id, code, preview: true });
    preview.value = { ...answer, code };
  };
  const seats = { gameId: feed.id, take: look };
  return (
    <Sheet title={t("reclaim")} onClose={onClose}>
      {preview.value ? (
        <NamedSeat feed={feed} onClose={onClose} {...preview.value} />
      ) : (
        <>
          <p>{t(code ? "reclaim.linked" : "reclaim.text")}</p>
          <CodeForm
            label={t("reclaim.code")}
            action={t("reclaim.check")}
            initial={code}
            onSubmit={(typed) => enterCode(typed, { expects: "secret", close: onClose, seats })}
          />
        </>
      )}
    </Sheet>
  );
}

function NamedSeat({ feed, code, game, seat: number, onClose }: Props & ReclaimSeatResponse) {
  const [busy, run] = useAttempt();
  const words = useRef<HTMLDivElement>(null);
  // The form had the focus, and is gone.
  useEffect(() => words.current?.focus(), []);
  const seat = game.seats[number - 1];
  if (!seat) return null;
  const held = mySeats(game).map(({ name }) => name);
  const take = async () => {
    if (!(await mayTakeSeat())) return;
    await call("ReclaimSeat", { game_id: feed.id, code });
    // Whoever lost a device gets the name back with the seat. The seat is theirs even if this fails.
    if (!held.length && isMadeUp(player.value?.name ?? "")) {
      await rename(seat.name).catch(() => undefined);
    }
    await feed.refresh();
    onClose();
    toast(t("reclaim.done"));
  };
  return (
    <>
      <div ref={words} class="stack" tabIndex={-1}>
        <p class="row">
          <Emblem color={seat.color} size={34} />
          <strong class="grow">
            {t("reclaim.named", { name: seat.name, color: colorName(seat.color) })}
          </strong>
        </p>
        <p>{t("reclaim.effect")}</p>
        {held.length > 0 && (
          <p class="note">
            <Icon name="warning" />
            {t("reclaim.seated", { names: list(held) })}
          </p>
        )}
      </div>
      <div class="actions">
        <Button onClick={onClose}>{t("reclaim.cancel")}</Button>
        <GuardedButton
          kind={held.length ? "danger" : "primary"}
          busy={busy}
          onPress={() => run(take)}
        >
          {t("reclaim.action")}
        </GuardedButton>
      </div>
    </>
  );
}

/** The same, opened by the link in the host's QR code. */
export function LinkedReclaim({ feed }: { feed: Feed }) {
  return (
    <ReclaimSheet feed={feed} code={formatCode(fragment("seat") ?? "")} onClose={dropFragment} />
  );
}
