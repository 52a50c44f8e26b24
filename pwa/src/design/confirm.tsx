import { signal } from "@preact/signals";
import { Button } from "./Button";
import { Sheet } from "./Sheet";
import { t } from "./text";

interface Question {
  title: string;
  text?: string;
  /** The label of the button that says yes. */
  action: string;
  /** The label of the button that says no, if not "Cancel". */
  refusal?: string;
  danger?: boolean;
}

const asked = signal<(Question & { answer(yes: boolean): void }) | undefined>(undefined);

export function confirm(question: Question): Promise<boolean> {
  dismissConfirmation();
  return new Promise((resolve) => {
    const answer = (yes: boolean) => {
      asked.value = undefined;
      resolve(yes);
    };
    asked.value = { ...question, answer };
  });
}

export function dismissConfirmation(): void {
  asked.peek()?.answer(false);
}

export function Confirmation() {
  if (!asked.value) return null;
  const { title, text, action, refusal, danger, answer } = asked.value;
  return (
    <Sheet title={title} onClose={() => answer(false)}>
      {text && <p>{text}</p>}
      <div class="actions">
        <Button onClick={() => answer(false)}>{refusal ?? t("cancel")}</Button>
        <Button kind={danger ? "danger" : "primary"} onClick={() => answer(true)}>
          {action}
        </Button>
      </div>
    </Sheet>
  );
}
