import { useLayoutEffect, useRef } from "preact/hooks";
import { connection } from "../api/connection";
import { t } from "./text";

export function ConnectionBanner() {
  const state = connection.value;
  const banner = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = banner.current;
    if (!element || state === "online") return;
    // Every screen keeps clear of the top's safe area, so the banner covers nothing as part of it.
    const { style } = document.documentElement;
    const makeRoom = () => style.setProperty("--safe-top", `${element.offsetHeight}px`);
    const observer = new ResizeObserver(makeRoom);
    observer.observe(element);
    makeRoom();
    return () => {
      observer.disconnect();
      style.removeProperty("--safe-top");
    };
  }, [state]);
  return (
    <div ref={banner} class="connection" role="status">
      {state !== "online" && <p class={`connection-${state}`}>{t(`connection.${state}`)}</p>}
    </div>
  );
}
