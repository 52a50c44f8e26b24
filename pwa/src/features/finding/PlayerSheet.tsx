import { useSignal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { call } from "../../api/call";
import { player } from "../../api/identity";
import type { Opponent } from "../../api/types";
import { Button } from "../../design/Button";
import { NameField } from "../../design/forms/NameField";
import { Sheet } from "../../design/Sheet";
import { useAttempt } from "../../design/toast";
import { noteNames } from "../../i18n/people";
import { refusalText } from "../../i18n/refusals";
import { t } from "./text";
import "./finding.css";

const TYPING_MS = 200;

interface Props {
  /** The ids of those who cannot be picked. */
  asked: readonly string[];
  onPick(opponent: Opponent): Promise<unknown>;
  onClose(): void;
}

/** Picks a recent opponent, or a member by name. */
export function PlayerSheet({ asked, onPick, onClose }: Props) {
  const typed = useSignal("");
  const name = typed.value.trim();
  const { opponents, note } = useOpponents(name);
  const [busy, run] = useAttempt();
  noteNames(opponents);
  const tags = ({ player_id, name, recent, program }: Opponent) => {
    const namesake = opponents.some(
      (other) => other.name === name && other.player_id !== player_id,
    );
    return [
      asked.includes(player_id) ? t("asked") : recent && t("recent"),
      program && t("program"),
      namesake && `#${player_id.slice(0, 4)}`,
    ].filter(Boolean);
  };
  return (
    <Sheet title={t("invite")} onClose={onClose}>
      <div class="row">
        <NameField label={t("search")} name={typed} />
      </div>
      <div class="opponents">
        <p class="hint" role="status">
          {note}
        </p>
        <ul>
          {opponents.map((opponent) => (
            <li key={opponent.player_id}>
              <Button
                kind="quiet"
                icon={opponent.program ? "bot" : "person"}
                wide
                busy={busy}
                disabled={asked.includes(opponent.player_id)}
                onClick={() => run(() => onPick(opponent).then(onClose))}
              >
                <span class="grow">
                  <strong>{opponent.name}</strong> <small>{tags(opponent).join(" · ")}</small>
                </span>
              </Button>
            </li>
          ))}
        </ul>
      </div>
    </Sheet>
  );
}

function useOpponents(name: string) {
  const [found, setFound] = useState({ opponents: [] as Opponent[], note: "" });
  const id = player.value?.id;
  useEffect(() => {
    if (!id) return;
    const outdated = new AbortController();
    const search = async () => {
      try {
        const { opponents } = await call("ListOpponents", { name }, { signal: outdated.signal });
        const note = opponents.length ? "" : t(name ? "nobody" : "noRecent");
        setFound({ opponents, note });
      } catch (error) {
        if (!outdated.signal.aborted) setFound({ opponents: [], note: refusalText(error) });
      }
    };
    const timer = setTimeout(search, name ? TYPING_MS : 0);
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  }, [name, id]);
  return found;
}
