import type { ComponentChildren } from "preact";
import { Button } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { useAttempt } from "../../design/toast";
import { refusalText } from "../../i18n/refusals";
import { t } from "./text";
import type { Pages } from "./usePages";

interface Props<Item> {
  pages: Pages<Item>;
  /** What an empty list says. */
  none: string;
  /** An <li> with a key. */
  row(item: Item): ComponentChildren;
}

export function Rows<Item>({ pages: { items, error, more, reload }, none, row }: Props<Item>) {
  const [busy, run] = useAttempt();
  return (
    <>
      {!items && !error && <p class="soft">{t("loading")}</p>}
      {items?.length === 0 && <p class="card soft">{none}</p>}
      {!!items?.length && <ul class="card admin-rows">{items.map(row)}</ul>}
      {!!error && (
        <p class="problem" role="alert">
          {refusalText(error)}
        </p>
      )}
      {(!!error || more) && (
        <Button busy={busy} onClick={() => run(error || !more ? reload : more)}>
          {t(error ? "retry" : "more")}
        </Button>
      )}
    </>
  );
}

/** A row's two lines. */
export function Lines({ title, notes }: { title: string; notes: (string | false | undefined)[] }) {
  return (
    <span class="grow admin-lines">
      <strong>{title}</strong>
      <small class="soft">{notes.filter(Boolean).join(" · ")}</small>
    </span>
  );
}

/** A row that opens a sheet. */
export function Opener({ onOpen, children }: { onOpen(): void; children: ComponentChildren }) {
  return (
    <button type="button" class="row admin-opener" aria-haspopup="dialog" onClick={onOpen}>
      {children}
      <Icon name="more" />
    </button>
  );
}
