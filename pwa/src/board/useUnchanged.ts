import type { VNode } from "preact";
import { useRef } from "preact/hooks";

type Made = Map<string, { inputs: readonly unknown[]; element: VNode }>;

/**
 * `useMemo` for the items of a list. An item whose inputs are as in the last render is the same
 * element, which Preact then skips: a tap changes one badge of up to 255.
 */
export function useUnchanged() {
  const latest = useRef<Made>(new Map());
  const [earlier, made] = [latest.current, new Map() as Made];
  latest.current = made;
  return (key: string, inputs: readonly unknown[], make: () => VNode): VNode => {
    const known = earlier.get(key);
    const same = known?.inputs.every((input, index) => input === inputs[index]);
    const item = known && same ? known : { inputs, element: make() };
    made.set(key, item);
    return item.element;
  };
}
