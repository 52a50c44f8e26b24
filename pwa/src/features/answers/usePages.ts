import { call } from "../../api/call";
import type { Calls, Sparse } from "../../api/types";
import { type Answer, type AnswerOptions, useAnswer } from "./useAnswer";

type Listing = {
  [Name in keyof Calls]: Calls[Name]["response"] extends { next_page_token: string } ? Name : never;
}[keyof Calls];

export interface Pages<Page> extends Answer<Page[]> {
  /** Undefined after the last page. */
  more?(): Promise<void>;
}

/**
 * The pages so far of a list, which has none without a request. A reload reads as far as before,
 * so that an act far down a list keeps its place.
 */
export function usePages<Name extends Listing>(
  name: Name,
  request: Sparse<Calls[Name]["request"]> | undefined,
  options?: AnswerOptions,
): Pages<Calls[Name]["response"]> {
  type Page = Calls[Name]["response"];
  const readOn = async (pages: Page[], count: number, signal: AbortSignal): Promise<Page[]> => {
    const page_token = pages.at(-1)?.next_page_token;
    if (!request || pages.length >= count || page_token === "") return pages;
    const page = await call(name, { ...request, page_token }, { signal });
    return readOn([...pages, page], count, signal);
  };
  const { replace, ...answer } = useAnswer<Page[]>(
    JSON.stringify([name, request]),
    (signal, shown) => readOn([], shown?.length ?? 1, signal),
    options,
  );
  const more = () => replace((signal, shown = []) => readOn(shown, shown.length + 1, signal));
  return { ...answer, more: answer.value?.at(-1)?.next_page_token ? more : undefined };
}
