import { useSignal } from "@preact/signals";
import { call } from "../../api/call";
import { player } from "../../api/identity";
import type { Opponent } from "../../api/types";
import { Button } from "../../design/Button";
import { NameField } from "../../design/forms/NameField";
import { Sheet } from "../../design/Sheet";
import { useAttempt } from "../../design/toast";
import { noteNames } from "../../i18n/people";
import { refusalText } from "../../i18n/refusals";
import { useAnswer } from "../answers/useAnswer";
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
  const id = player.value?.id;
  const search = async (signal: AbortSignal) => {
    if (!id) return undefined;
    if (name) await new Promise((typed) => setTimeout(typed, TYPING_MS));
    const { opponents } = await call("ListOpponents", { name }, { signal });
    return { opponents, note: opponents.length ? "" : t(name ? "nobody" : "noRecent") };
  };
  const { value, error } = useAnswer(`${id} ${name}`, search, { linger: true });
  return value ?? { opponents: [], note: error ? refusalText(error) : "" };
}
