import type { ComponentChildren } from "preact";
import { TeamMark } from "../../../board/armies/TeamMark";
import { Button } from "../../../design/Button";
import { teamName } from "../../../i18n/names";
import { t } from "../text";

interface Props {
  team: number;
  have: number;
  size: number;
  onJoin?(): void;
  children: ComponentChildren;
}

/** One team of the lobby, around its seats. */
export function Team({ team, have, size, onJoin, children }: Props) {
  const name = teamName(team);
  return (
    <section class="lobby-team" aria-label={name} data-even={have === size}>
      <div class="row">
        <span aria-hidden="true">
          <TeamMark team={team} size={22} />
        </span>
        <h3 class="grow">
          {name} <small>{t("teams.count", { have, size })}</small>
        </h3>
        {onJoin && (
          <Button kind="quiet" aria-label={`${t("teams.join")}: ${name}`} onClick={onJoin}>
            {t("teams.join")}
          </Button>
        )}
      </div>
      {children}
    </section>
  );
}
