import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { textsLoaded } from "../i18n/catalog";

/** A screen whose code and texts are fetched the first time that it is asked for. */
export function lazyScreen<Props>(load: () => Promise<ComponentType<Props>>) {
  const state = signal<{ Screen?: ComponentType<Props>; failed?: boolean }>({});
  let asked = false;
  const fetchScreen = async () => {
    try {
      const Screen = await load();
      await textsLoaded();
      state.value = { Screen };
    } catch (error) {
      console.error(error);
      state.value = { failed: true };
    }
  };
  return () => {
    if (!asked) void fetchScreen();
    asked = true;
    return state.value;
  };
}

export type LazyScreen<Props> = ReturnType<typeof lazyScreen<Props>>;
