import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { closeOnBack } from "../platform/history";
import { IconButton } from "./Button";
import { t } from "./text";
import { Toasts } from "./toast";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog, open while it is rendered. Back closes it. On a phone it rises from the bottom. */
export function Sheet({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const close = useRef(onClose);
  close.current = onClose;
  useLayoutEffect(() => closeOnBack(() => close.current()), []);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    if (!dialog.current?.querySelector("[autofocus]")) dialog.current?.focus();
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes a dialog by itself.
    <dialog
      ref={dialog}
      class="sheet"
      tabIndex={-1}
      aria-labelledby={heading}
      onClose={onClose}
      onClick={(event) => event.target === dialog.current && onClose()}
    >
      <div class="sheet-head">
        <h2 id={heading}>{title}</h2>
        <IconButton icon="close" label={t("close")} onClick={onClose} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys must be able to scroll it. */}
      <div class="sheet-body" tabIndex={0}>
        {children}
      </div>
      <Toasts />
    </dialog>
  );
}
