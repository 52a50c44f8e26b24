import { player } from "../../api/identity";
import { hasModeration } from "../../api/server";
import { Button } from "../../design/Button";
import { MutedPlayers } from "../../features/moderation/MutedPlayers";
import { t } from "./text";

/** Nothing, for most players of most servers. */
export function Membership() {
  if (!player.value || !hasModeration.value) return null;
  return (
    <>
      {player.value.admin && (
        <Button icon="shield" href="/admin">
          {t("admin")}
        </Button>
      )}
      <MutedPlayers />
    </>
  );
}
