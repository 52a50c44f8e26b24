import { exportUrl } from "../../api/gameFile";
import { gameLink } from "../../api/server";
import type { Game } from "../../api/types";
import { Button } from "../../design/Button";
import { CopyButton } from "../../design/CopyButton";
import { Sheet } from "../../design/Sheet";
import { t } from "./text";

interface Props {
  game: Game;
  version: number;
  onClose(): void;
}

export function ShareSheet({ game, version, onClose }: Props) {
  const link = `${gameLink(game.id)}/replay?move=${version}`;
  return (
    <Sheet title={t("share")} onClose={onClose}>
      <div class="stack">
        <div>
          <label>
            <span class="label">{t("share.link", { move: version })}</span>
            <input
              class="field"
              readOnly
              value={link}
              onFocus={(event) => event.currentTarget.select()}
            />
          </label>
          <p class="hint">{t("share.anyone")}</p>
        </div>
        <CopyButton text={link} label={t("share.copy")} />
        {game.phase === "PHASE_FINISHED" && (
          <div>
            <Button
              wide
              icon="download"
              href={exportUrl(game.id)}
              download={`kamchatka-${game.id}.json`}
            >
              {t("export")}
            </Button>
            <p class="hint">{t("export.why")}</p>
          </div>
        )}
      </div>
    </Sheet>
  );
}
