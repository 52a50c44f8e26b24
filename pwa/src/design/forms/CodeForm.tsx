import { useSignal } from "@preact/signals";
import { useId } from "preact/hooks";
import { refusalText } from "../../i18n/refusals";
import { Button } from "../Button";
import { useAttempt } from "../toast";

interface Props {
  label: string;
  action: string;
  initial?: string;
  onSubmit(code: string): Promise<void>;
}

/** Asks for a code. A refusal stays beside it, so that the slip can be found and mended. */
export function CodeForm({ label, action, initial = "", onSubmit }: Props) {
  const code = useSignal(initial);
  const problem = useSignal("");
  const [busy, run] = useAttempt();
  const id = useId();
  const submit = (event: Event) => {
    event.preventDefault();
    problem.value = "";
    void run(() => onSubmit(code.value).catch((error) => (problem.value = refusalText(error))));
  };
  return (
    <form class="stack" onSubmit={submit}>
      <div>
        <label class="label" for={id}>
          {label}
        </label>
        <input
          id={id}
          class="field field-code"
          value={code.value}
          onInput={(event) => (code.value = event.currentTarget.value)}
          aria-invalid={!!problem.value}
          required
          autofocus={!initial}
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          enterkeyhint="go"
        />
        <p class="hint problem" role="alert">
          {problem.value}
        </p>
      </div>
      <Button kind="primary" type="submit" busy={busy}>
        {action}
      </Button>
    </form>
  );
}
