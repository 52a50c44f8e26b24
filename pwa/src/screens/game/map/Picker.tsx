import { useEffect } from "preact/hooks";
import { Emblem } from "../../../board/armies/Emblem";
import { useUnchanged } from "../../../board/useUnchanged";
import { describeTerritory } from "../../../features/narration/words";
import { language } from "../../../i18n/language";
import { territoryName } from "../../../i18n/names";
import { entryFor } from "../../../model/territories";
import type { GameSession } from "../session";
import { t } from "../text";
import { choicesOf, troopsLeft } from "../turn/interaction";
import { marksOf } from "../turn/marks";
import { pathOf } from "../turn/route";

const MOVES: Record<string, number> = {
  ArrowDown: 1,
  ArrowRight: 1,
  ArrowUp: -1,
  ArrowLeft: -1,
  Home: -Infinity,
  End: Infinity,
};

/**
 * The lit territories as buttons: the map for keyboards and screen readers. It is out of sight
 * until it has the focus.
 */
export function Picker({ session }: { session: GameSession }) {
  const [game, land, draft] = [session.game.value, session.land.value, session.draft.value];
  const step = session.step.value;
  // Once the choice is complete the list goes, which sends the focus on to the controls.
  const complete =
    step === "reinforce"
      ? game.legal && troopsLeft(draft, game.legal) === 0
      : step === "fortify" && draft.target;
  const chosen = step === "attack" || step === "fortify" ? pathOf(draft) : [];
  const choices =
    step === "wait" || complete || session.route.value
      ? []
      : (choicesOf(game, land, draft) ?? []).filter((id) => !chosen.includes(id));
  const cursor = choices.find((id) => id === session.cursor.value);
  useEffect(() => {
    if (!document.activeElement?.closest(".picker")) session.cursor.value = undefined;
  });
  const unchanged = useUnchanged();
  if (choices.length === 0) return null;

  const { labels, pending } = marksOf(game, land, draft);
  const onKeyDown = (event: KeyboardEvent) => {
    const move = MOVES[event.key];
    const buttons = [...document.querySelectorAll<HTMLElement>(".picker button")];
    if (!move) return;
    event.preventDefault();
    const index = buttons.indexOf(event.target as HTMLElement) + move;
    buttons[Math.max(0, Math.min(buttons.length - 1, index))]?.focus();
  };
  return (
    <div
      class={cursor ? "picker" : "picker visually-hidden"}
      role="toolbar"
      aria-label={t("picker")}
      onKeyDown={onKeyDown}
    >
      {choices.map((id) => {
        const owner = game.seats[land.owner(id) - 1];
        const [chance, added] = [entryFor(labels, id)?.text, entryFor(pending, id)];
        const extra = chance ?? (added ? `+${added}` : "");
        const oneWay = chosen.slice(-2).some((from) => land.isOneWay(from, id));
        const [key, current] = [`${step}:${chosen}:${id}`, id === (cursor ?? choices[0])];
        return unchanged(key, [game, land, language.value, extra, current], () => (
          <button
            key={key}
            type="button"
            tabIndex={current ? 0 : -1}
            onFocus={() => (session.cursor.value = id)}
            onBlur={() => (session.cursor.value = undefined)}
            onClick={() => session.tap(id)}
          >
            <span class="visually-hidden">
              {describeTerritory(game, land, id)}{" "}
              {chance ? t("territory.chance", { chance }) : extra}
              {oneWay && ` ${t("territory.oneWay")}`}
            </span>
            <span class="picker-face" aria-hidden="true">
              {owner && <Emblem color={owner.color} size={16} />}
              {territoryName(id)}
              {owner && <b>{land.troops(id)}</b>}
              {extra && <small>{extra}</small>}
            </span>
          </button>
        ));
      })}
    </div>
  );
}
