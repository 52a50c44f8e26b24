/** What keeps troops from a territory that looks within their reach. */
import { drawingInView } from "../../../api/drawings/inView";
import { behindWalls } from "../../../board/walls";
import { territoryName } from "../../../i18n/names";
import type { Land } from "../../../model/land";
import { t } from "../text";

/** The territories that it touches with no border either way. */
export function walledOff(land: Land, territory: string): string[] {
  const drawing = drawingInView.peek();
  const bordering = [...land.neighbors(territory), ...land.approaches(territory)];
  return drawing ? behindWalls(drawing, territory).filter((id) => !bordering.includes(id)) : [];
}

/** Names a one-way border or a wall that is in the way from one of `sources`, if any is. */
export function barrier(land: Land, sources: readonly string[], target: string) {
  const upstream = sources.find((id) => land.isOneWay(target, id));
  const source = upstream ?? walledOff(land, target).find((id) => sources.includes(id));
  if (!source) return undefined;
  const names = { source: territoryName(source), target: territoryName(target) };
  return t(upstream ? "why.oneWay" : "why.wall", names);
}
