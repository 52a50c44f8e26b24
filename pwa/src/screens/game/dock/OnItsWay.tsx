import { useEffect, useState } from "preact/hooks";
import type { Sending } from "../../../api/feed/outbox";
import { territoryName } from "../../../i18n/names";
import type { GameSession } from "../session";
import { t } from "../text";

/** Most moves are answered sooner, and the dock should not flicker for those. */
const NOTICED_MS = 600;

/** The move on its way, once the player has had to wait for it. */
export function useLateMove({ feed }: GameSession): Sending | undefined {
  const [sending] = feed.outbox.waiting.value;
  const [late, setLate] = useState("");
  const id = sending?.request_id;
  useEffect(() => {
    const timer = id ? setTimeout(() => setLate(id), NOTICED_MS) : undefined;
    return () => clearTimeout(timer);
  }, [id]);
  return id === late ? sending : undefined;
}

/** For the status line. It names only what the whole table is about to see. */
export function describeSending({ command, next }: Sending): string {
  const { attack, fortify, place, occupy, resign } = next ?? command;
  const { source, target } = attack ?? fortify ?? {};
  if (!source || !target)
    return t(place || occupy ? "sending.troops" : resign ? "sending.resign" : "sending.move");
  const route = { source: territoryName(source), target: territoryName(target) };
  return t(attack ? "do.attack.go" : "sending.fortify", route);
}

/** Stands in for the controls, none of which could change the move any more. */
export function OnItsWay() {
  return (
    <p class="controls-note on-its-way">
      <progress aria-hidden="true" />
      {t("sending.note")}
    </p>
  );
}
