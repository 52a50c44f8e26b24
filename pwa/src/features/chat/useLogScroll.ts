import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Within this many pixels of the end, the reader is following the talk. */
const NEAR_END = 24;

/**
 * Keeps a log at its end, unless the reader has scrolled up. `unseen` counts what has come since.
 * A change of `restart` goes to the end in any case.
 */
export function useLogScroll(length: number, restart: string) {
  const log = useRef<HTMLDivElement>(null);
  const end = useRef(0);
  // The log's length when the reader left its end.
  const [leftAt, setLeftAt] = useState<number>();
  const toEnd = () => {
    log.current?.scrollTo(0, log.current.scrollHeight);
    end.current = log.current?.scrollTop ?? 0;
    setLeftAt(undefined);
  };
  useLayoutEffect(toEnd, [restart]);
  useLayoutEffect(() => {
    if (leftAt === undefined) toEnd();
  }, [length]);
  const onScroll = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    const { scrollHeight, scrollTop, clientHeight } = currentTarget;
    if (scrollHeight - scrollTop - clientHeight < NEAR_END) setLeftAt(undefined);
    else if (scrollTop < end.current) setLeftAt((at) => at ?? length);
  };
  return { log, onScroll, toEnd, unseen: Math.max(0, length - (leftAt ?? length)) };
}
