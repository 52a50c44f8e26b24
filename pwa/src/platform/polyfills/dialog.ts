/**
 * A modal dialog for Safari before 15.4, as far as a sheet needs one: it is open until it is
 * removed. The usual polyfill covers any dialog that lies within a fixed element, as a game's do.
 */
import "./dialog.css";

const opened: HTMLElement[] = [];

function topmost(): HTMLElement | undefined {
  while (opened.length && !opened.at(-1)?.isConnected) opened.pop();
  return opened.at(-1);
}

function showModal(this: HTMLElement): void {
  topmost();
  opened.push(this);
  for (const [name, value] of [
    ["open", ""],
    ["role", "dialog"],
    ["aria-modal", "true"],
  ] as const) {
    this.setAttribute(name, value);
  }
  const backdrop = document.createElement("div");
  backdrop.className = "dialog-backdrop";
  // Inside, so that it goes with the dialog. A tap on a real backdrop is one on the dialog too.
  backdrop.addEventListener("click", () => this.click());
  this.append(backdrop);
  this.querySelector<HTMLElement>("[autofocus]")?.focus();
}

export function supplyDialog(): void {
  Object.assign(Object.getPrototypeOf(document.createElement("dialog")), { showModal });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") topmost()?.dispatchEvent(new Event("close"));
  });
  addEventListener("focusin", ({ target }) => {
    const dialog = topmost();
    if (dialog && !dialog.contains(target as Node)) dialog.focus();
  });
}
