import type { ComponentChildren } from "preact";
import { query } from "../platform/router";
import { useTitle } from "../platform/title";
import { IconButton } from "./Button";
import { t } from "./text";

interface Props {
  title: string;
  /** What the screen waits for this player to do, which takes the title's place in the tab. */
  calling?: string;
  back?: string;
  /** Two columns, where there is room. */
  wide?: boolean;
  /** Stays at the bottom, within a thumb's reach. */
  footer?: ComponentChildren;
  children: ComponentChildren;
}

/** A screen that scrolls, under a title and a way back. */
export function Page({ title, calling, back = "/", wide, footer, children }: Props) {
  useTitle(calling ? `● ${calling}` : title);
  return (
    <main class={wide ? "page page-wide" : "page"}>
      <div class="page-head">
        <IconButton icon="back" label={t("back")} href={openingGame() ?? back} />
        <h1>{title}</h1>
      </div>
      <div class="page-body">{children}</div>
      {footer && <div class="page-footer">{footer}</div>}
    </main>
  );
}

/** The game whose menu led to this page. */
function openingGame(): string | undefined {
  const code = query("from");
  return code && /^\w+$/.test(code) ? `/g/${code}` : undefined;
}
