import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";

type Load<Item> = (pageToken: string) => Promise<readonly [items: Item[], nextToken: string]>;

export interface Pages<Item> {
  /** Undefined until the first page has come. */
  items?: Item[];
  error?: unknown;
  /** Undefined after the last page. */
  more?(): Promise<void>;
  /** Reads as far as before, so that an act far down a list keeps its place. */
  reload(): Promise<void>;
}

/** A list that the server gives in pages. It starts afresh when `asked` changes. */
export function usePages<Item>(load: Load<Item>, asked = ""): Pages<Item> {
  const state = useSignal<{ items?: Item[]; next?: string; error?: unknown }>({});
  const latest = useRef(0);
  const read = async (items: Item[], token: string, atLeast = 0) => {
    const turn = ++latest.current;
    try {
      do {
        const [page, next] = await load(token);
        [items, token] = [[...items, ...page], next];
      } while (token && items.length < atLeast);
      if (turn === latest.current) state.value = { items, next: token };
    } catch (error) {
      if (turn === latest.current) state.value = { ...state.value, error };
    }
  };
  useEffect(() => void read([], ""), [asked]);
  const { items, next, error } = state.value;
  return {
    items,
    error,
    more: next ? () => read(items ?? [], next) : undefined,
    reload: () => read([], "", items?.length),
  };
}
