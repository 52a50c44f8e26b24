import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Button } from "../../design/Button";
import { useAttempt } from "../../design/toast";
import { t } from "./text";

interface Props<Page> {
  first: Page;
  ask(pageToken: string): Promise<Page>;
  children(pages: Page[]): ComponentChildren;
}

/** The pages so far, and a button for the next. */
export function Paged<Page extends { next_page_token: string }>(props: Props<Page>) {
  const later = useSignal<Page[]>([]);
  const [busy, run] = useAttempt();
  const next = (later.value.at(-1) ?? props.first).next_page_token;
  const more = async () => {
    const page = await props.ask(next);
    later.value = [...later.value, page];
  };
  return (
    <>
      {props.children([props.first, ...later.value])}
      {next && (
        <Button busy={busy} onClick={() => run(more)}>
          {t("more")}
        </Button>
      )}
    </>
  );
}
