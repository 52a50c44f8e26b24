import { Emblem } from "../../../board/armies/Emblem";
import { describeTerritory } from "../../../features/narration/words";
import { list } from "../../../i18n/format";
import { continentName, territoryName } from "../../../i18n/names";
import { wide } from "../../../platform/media";
import type { GameSession } from "../session";
import { t } from "../text";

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
                      <small>
                        {t("territory.borders", {
                          where: list(land.neighbors(id).map(territoryName)),
                        })}
                      </small>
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
