import "./floor.css";

/** The page and its styles alone tell a browser that it is too old, since no script may run there. */
export function browserIsTooOld(): boolean {
  const message = document.getElementById("too-old");
  if (!CSS.supports("(content-visibility: auto) or (aspect-ratio: 1)")) return true;
  message?.remove();
  return false;
}
