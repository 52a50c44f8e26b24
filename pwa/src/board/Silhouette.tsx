import type { Drawing } from "../api/drawings/drawing";
import { regionOf } from "./geometry";

interface Props {
  drawing: Drawing;
  territory: string;
  size?: number;
}

export function Silhouette({ drawing, territory, size = 64 }: Props) {
  const region = regionOf(drawing, territory);
  if (!region) return null;
  const [left, top, right, bottom] = region.box;
  const viewBox = `${left - 1} ${top - 1} ${right - left + 2} ${bottom - top + 2}`;
  return (
    <svg viewBox={viewBox} width={size} height={size} aria-hidden="true">
      <path d={region.path} fill="currentColor" fill-rule="evenodd" />
    </svg>
  );
}
