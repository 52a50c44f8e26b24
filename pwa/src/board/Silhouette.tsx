import { regionOf } from "./geometry";

export function Silhouette({ territory, size = 64 }: { territory: string; size?: number }) {
  const region = regionOf(territory);
  if (!region) return null;
  const [left, top, right, bottom] = region.box;
  const viewBox = `${left - 1} ${top - 1} ${right - left + 2} ${bottom - top + 2}`;
  return (
    <svg viewBox={viewBox} width={size} height={size} aria-hidden="true">
      <path d={region.path} fill="currentColor" fill-rule="evenodd" />
    </svg>
  );
}
