import { player } from "../../api/identity";
import { server } from "../../api/server";
import { Button } from "../../design/Button";
import { MutedPlayers } from "../../features/moderation/MutedPlayers";
import { t } from "./text";

/** Nothing, for most players of most servers. */
export function Membership() {
  // A server of release 1 lacks this field, and all that is here.
  if (!player.value || server.value?.members_only === undefined) return null;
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
