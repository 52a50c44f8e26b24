import { Button } from "./Button";
import { t } from "./text";
import { toast } from "./toast";

export function CopyButton({ text, label }: { text: string; label: string }) {
  const copy = async (button: HTMLElement) => {
    const written = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    toast(t(written || copyBySelection(text, button) ? "copied" : "notCopied"));
  };
  return (
    <Button icon="copy" onClick={(event) => copy(event.currentTarget)}>
      {label}
    </Button>
  );
}

/** Plain http has no clipboard API. The field goes beside the button, as a dialog may be open. */
function copyBySelection(text: string, button: HTMLElement): boolean {
  const field = Object.assign(document.createElement("textarea"), {
    value: text,
    readOnly: true,
    className: "visually-hidden",
  });
  button.after(field);
  field.select();
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}
