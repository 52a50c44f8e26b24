import type { ComponentProps } from "preact";
import { Button } from "../../design/Button";
import { confirm } from "../../design/confirm";
import { toast, useAttempt } from "../../design/toast";
import { t } from "./text";

interface Props extends Pick<ComponentProps<typeof Button>, "icon" | "kind"> {
  label: string;
  /** Asked first, for what is hard to take back. */
  question?: { title: string; text: string };
  act(): Promise<unknown>;
  /** Also after a refusal, which may mean that the list is out of date. */
  onDone(): unknown;
}

export function ActButton({ label, question, act, onDone, ...look }: Props) {
  const [busy, run] = useAttempt();
  const press = async () => {
    if (question && !(await confirm({ ...question, action: label, danger: true }))) return;
    const succeeded = await run(act);
    await onDone();
    if (succeeded) toast(t("done"));
  };
  return (
    <Button {...look} busy={busy} onClick={press}>
      {label}
    </Button>
  );
}

/** A repeat of an act that did arrive would be refused, so these are sent once. */
export const ONCE = { retries: 0 };
