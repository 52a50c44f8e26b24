/** Longer than the gap within a double tap. */
const GAP_MS = 350;
const REACH = 24;
const CONTROLS = "button, a, summary, [type=checkbox]";

/**
 * Makes a double tap act once, on the control and on whatever takes its place. A shield lies over
 * the spot for a moment. A control that counts taps, such as a stepper, has `data-repeats`.
 */
export function absorbDoubleTaps(): void {
  let shielded: MouseEvent | undefined;
  const onClick = (event: MouseEvent) => {
    // A key, a screen reader or a script made this click.
    if (event.detail === 0) return;
    // A sheet that is still rising carries the shield off the spot.
    if (shielded && Math.hypot(event.x - shielded.x, event.y - shielded.y) <= REACH) {
      event.preventDefault();
      event.stopPropagation();
    } else if (actsOnce(event.target)) {
      shielded = event;
      shield(event, () => {
        if (shielded === event) shielded = undefined;
      });
    }
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.repeat && event.key === "Enter" && actsOnce(event.target)) event.preventDefault();
  };
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
}

function actsOnce(target: EventTarget | null): boolean {
  const control = target instanceof Element && target.closest(CONTROLS);
  return !!control && !control.hasAttribute("data-repeats");
}

function shield({ x, y }: MouseEvent, onGone: () => void): void {
  const cover = document.createElement("div");
  cover.className = "tap-shield";
  const [left, top, size] = [x - REACH, y - REACH, 2 * REACH].map((length) => `${length}px`);
  Object.assign(cover.style, { left, top, width: size, height: size });
  cover.onmousedown = (event) => event.preventDefault();
  // Nothing outside an open dialog can lie over it.
  const raise = () => {
    const layer = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
    if (cover.parentNode !== layer) layer.append(cover);
  };
  const dialogs = new MutationObserver(raise);
  dialogs.observe(document.body, { subtree: true, childList: true, attributeFilter: ["open"] });
  raise();
  cover.animate(null, GAP_MS).onfinish = () => {
    dialogs.disconnect();
    cover.remove();
    onGone();
  };
}
