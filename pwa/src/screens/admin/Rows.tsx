import type { ComponentChildren } from "preact";
import { Icon } from "../../design/Icon";
import { Pending } from "../../features/answers/Pending";
import type { Answer } from "../../features/answers/useAnswer";

interface Props<Item> {
  answer: Answer<unknown>;
  items: Item[] | undefined;
  /** What an empty list says. */
  none: string;
  /** An <li> with a key. */
  row(item: Item): ComponentChildren;
}

export function Rows<Item>({ answer, items, none, row }: Props<Item>) {
  return (
    <>
      {items?.length === 0 && <p class="card soft">{none}</p>}
      {!!items?.length && <ul class="card admin-rows">{items.map(row)}</ul>}
      <Pending answer={answer} />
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
