/**
 * Reads what Preact believes it has drawn. The short names are Preact's internal ones, which it
 * keeps stable for its own add-ons, such as signals.
 */
import { options } from "preact";

export interface Drawn {
  type: unknown;
  /** The parent, the children and the DOM node. */
  __: Drawn | null;
  __k: (Drawn | null)[] | null;
  __e: Node | null;
}

/** The top of the tree, as if the container were an element that Preact drew. */
export function treeIn(container: HTMLElement): Drawn {
  const top = (container as { __k?: Drawn }).__k ?? null;
  return { type: container.localName, __: null, __k: [top], __e: container };
}

/** The elements and texts directly inside, through any components and fragments. */
export function childrenOf(drawn: Drawn): Drawn[] {
  return (drawn.__k ?? []).flatMap((child) => {
    if (!child) return [];
    return typeof child.type === "function" ? childrenOf(child) : [child];
  });
}

/** The nearest element around it that is still in the page. */
export function elementAround(drawn: Drawn): Drawn | null {
  let around = drawn.__;
  while (around && !(typeof around.type === "string" && around.__e?.isConnected)) {
    around = around.__;
  }
  return around;
}

/** Calls back when a component has changed the DOM, before its layout effects run. */
export function onCommit(listener: (drawn: Drawn) => void): void {
  const hooks = options as { __c?(drawn: Drawn, queue: unknown): void };
  const next = hooks.__c;
  hooks.__c = (drawn, queue) => {
    listener(drawn);
    next?.(drawn, queue);
  };
}
