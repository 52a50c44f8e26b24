import { Icon } from "../../design/Icon";
import type { Stroke } from "./strokes";
import { describeStep } from "./words";
import "./sketch.css";

/** One step of a plan in words, behind the mark that it has on the map. */
export function Step({ stroke: { side, step, number, path } }: { stroke: Stroke }) {
  const { deed, detail } = describeStep(step, side === "played");
  return (
    <span class="plan-step">
      <i class="plan-mark" data-side={side} aria-hidden="true">
        {number || (path.length > 0 ? `+${step.troops}` : <Icon name="cards" size={15} />)}
      </i>
      <span class="grow">
        {deed} {detail && <small>{detail}</small>}
      </span>
    </span>
  );
}
