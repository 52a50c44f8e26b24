import { Emblem } from "../../../board/armies/Emblem";
import { describeTerritory } from "../../../features/narration/words";
import { list } from "../../../i18n/format";
import { continentName, territoryName } from "../../../i18n/names";
import type { Land } from "../../../model/land";
import { wide } from "../../../platform/media";
import type { GameSession } from "../session";
import { t } from "../text";
import { walledOff } from "../turn/barriers";

function describeBorders(land: Land, id: string): string {
  const kinds = [
    ["borders", land.neighbors(id).filter((other) => !land.isOneWay(id, other))],
    ["oneWayTo", land.neighbors(id).filter((other) => land.isOneWay(id, other))],
    ["oneWayFrom", land.approaches(id).filter((other) => land.isOneWay(other, id))],
    ["walls", walledOff(land, id)],
  ] as const;
  return kinds
    .filter(([, others]) => others.length > 0)
    .map(([kind, others]) => t(`territory.${kind}`, { where: list(others.map(territoryName)) }))
    .join(" ");
}

/** The whole map in words. A row does what a tap on its territory does. */
export function Territories({ session }: { session: GameSession }) {
  const [picture, land] = [session.picture.value, session.land.value];
  const tap = (id: string) => {
    if (!wide.value) session.panel.value = undefined;
    session.tap(id);
  };
  return (
    <div class="stack">
      {session.board.continents.map((continent) => (
        <div key={continent.id}>
          <h2 class="label">
            {continentName(continent.id)} +{continent.bonus}
          </h2>
          <ul class="territories">
            {land.within(continent.id).map((id) => {
              const owner = picture.seats[land.owner(id) - 1];
              return (
                <li key={id}>
                  <button type="button" onClick={() => tap(id)}>
                    {owner && <Emblem color={owner.color} />}
                    <span class="grow">
                      {describeTerritory(picture, land, id)}{" "}
                      <small>{describeBorders(land, id)}</small>
                    </span>
                  </button>
                </li>
              );
            })}
          </ul>
        </div>
      ))}
    </div>
  );
}
