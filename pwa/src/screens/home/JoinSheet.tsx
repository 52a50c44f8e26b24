import { call } from "../../api/call";
import { CodeForm } from "../../design/forms/CodeForm";
import { Sheet } from "../../design/Sheet";
import { readGameCode } from "../../model/gameCode";
import { navigate } from "../../platform/router";
import { t } from "./text";

async function openGame(typed: string): Promise<void> {
  const { game } = await call("GetGame", { game_id: readGameCode(typed) || "-" });
  navigate(`/g/${game.id}`);
}

export function JoinSheet({ onClose }: { onClose(): void }) {
  return (
    <Sheet title={t("join")} onClose={onClose}>
      <CodeForm label={t("join.label")} action={t("join.action")} onSubmit={openGame} />
    </Sheet>
  );
}
