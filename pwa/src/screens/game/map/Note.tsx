import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../../../design/Button";
import type { GameSession } from "../session";
import { t } from "../text";

interface NoteProps {
  session: GameSession;
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

export function Note({ session, title, onClose, children }: NoteProps) {
  const note = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = note.current;
    if (!element?.closest(".game-map")) return;
    const observer = new ResizeObserver(() => {
      session.noteDepth.value = element.offsetTop + element.offsetHeight;
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      session.noteDepth.value = 0;
    };
  }, [session]);
  return (
    <section ref={note} class="map-note" aria-label={title}>
      <IconButton icon="close" label={t("dismiss")} onClick={onClose} />
      <h2>{title}</h2>
      {children}
    </section>
  );
}
