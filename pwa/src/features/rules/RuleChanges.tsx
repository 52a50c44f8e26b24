import type { Feed } from "../../api/feed/feed";
import { mySeats, player } from "../../api/identity";
import { agreedRules } from "../../model/rules";
import { inGame } from "../../model/seats";
import { differences } from "./names";
import { t } from "./text";

type Changes = ReturnType<typeof differences>;

/** How the rules differ from those that this device's player last had a say in. */
export function ruleChanges(feed: Feed): Changes {
  const game = feed.game.value;
  if (!game?.rules || !feed.complete.value || !mySeats(game).some(inGame)) return [];
  const agreed = agreedRules(feed.moves.value, player.value?.id ?? "");
  return agreed ? differences(agreed, game.rules) : [];
}

export function RuleChanges({ changes }: { changes: Changes }) {
  return (
    <ul>
      {changes.map(({ rule, was, now }) => (
        <li key={rule}>
          {rule}: <span class="visually-hidden">{t("was")} </span>
          {was} <span aria-hidden="true">→</span>
          <span class="visually-hidden">{t("now")}</span> <strong>{now}</strong>
        </li>
      ))}
    </ul>
  );
}
