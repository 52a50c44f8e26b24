import { useMemo } from "preact/hooks";
import { Icon } from "../../design/Icon";
import { list } from "../../i18n/format";
import { territoryName } from "../../i18n/names";
import { entryFor } from "../../model/territories";
import { Emblem } from "../armies/Emblem";
import type { Camera } from "../camera/camera";
import type { Handlers } from "../camera/controls";
import { pointsOf } from "../geometry";
import { type Box, troopsText } from "../layers/layout";
import { holderOf, type Scene, troopsOn } from "../scene";
import { t } from "../text";
import { placeOnEdge } from "./berths";
import { Overview } from "./Overview";

function styleOf({ left, top, right, bottom }: Box) {
  return {
    left: `${left}px`,
    top: `${top}px`,
    width: `${right - left}px`,
    height: `${bottom - top}px`,
  };
}

/** A screen reader hears the nearest few by name. */
const MOST_SPOKEN = 12;

function describeGroup(territories: string[]): string {
  const names = territories.slice(0, MOST_SPOKEN).map(territoryName);
  const count = territories.length - names.length;
  return list(count > 0 ? [...names, t("others", { count })] : names);
}

/** What tells of the map beyond the frame: the overview, and markers for lit territories. */
export function Edge({ scene, camera }: { scene: Scene & Handlers; camera: Camera }) {
  const { drawing, lit = [], selected, labels, onTap } = scene;
  const rest = camera.rest.value;
  const placed = useMemo(
    () => rest && placeOnEdge(drawing, rest.view, rest.frame, lit, !!selected),
    [drawing, rest, lit.join(), selected],
  );
  if (!placed) return null;
  const showsWorld = camera.showsWorld.value;
  const label = t(showsWorld ? "closer" : "wholeWorld");
  return (
    <div class="board-edge">
      {(camera.canFill.value || !showsWorld) && (
        <button
          type="button"
          class="board-overview"
          style={styleOf(placed.overview)}
          aria-label={label}
          title={label}
          onClick={() => camera.toggleWorld()}
        >
          {showsWorld ? <Icon name="target" /> : <Overview scene={scene} camera={camera} />}
        </button>
      )}
      {placed.markers.map(({ territories, named, angle, box }) => {
        const [first = ""] = territories;
        const holder = holderOf(scene, first);
        const go = () => {
          camera.follow(pointsOf(drawing, territories), true);
          if (named && first !== selected && first !== scene.target) onTap?.(first);
        };
        return (
          <button
            key={first}
            type="button"
            class="board-marker"
            data-named={named || undefined}
            data-for={territories.join(" ")}
            style={styleOf(box)}
            onClick={go}
          >
            <span class="visually-hidden">
              {t("outOfView")} {!named && describeGroup(territories)}
            </span>
            {named && <small>{territoryName(first)}</small>}
            <b aria-hidden={!named}>
              <i style={{ transform: `rotate(${angle}rad)` }}>
                <Icon name="arrow-right" size={14} />
              </i>
              {named ? (
                <>
                  {holder && <Emblem color={holder.color} size={13} />}
                  {troopsText(troopsOn(scene, first))}{" "}
                  <small>{entryFor(labels, first)?.text}</small>
                </>
              ) : (
                territories.length
              )}
            </b>
          </button>
        );
      })}
    </div>
  );
}
