import { options } from "preact";
import { isolated } from "../i18n/bidi";
import { LANGUAGES } from "../i18n/language";

/** Keeps all text under `root` true, whatever its script and whoever translates it. */
export function guardText(root: HTMLElement): void {
  const next = options.vnode;
  options.vnode = (vnode) => {
    // A text's vnode has the text for its props. This catches the names that are in no phrase.
    const text = vnode as { props: unknown };
    if (typeof text.props === "string") text.props = isolated(text.props);
    next?.(vnode);
  };

  // Chrome and Edge put their translations in <font> elements. Others change the page's language.
  const page = document.documentElement;
  const fonts = root.getElementsByTagName("font");
  const watcher = new MutationObserver(() => {
    if (!fonts.length && Object.hasOwn(LANGUAGES, page.lang)) return;
    watcher.disconnect();
    import("../features/translation/copies").then(
      ({ showCopies }) => showCopies(root),
      console.error,
    );
  });
  watcher.observe(page, { subtree: true, childList: true, attributeFilter: ["lang"] });
}
