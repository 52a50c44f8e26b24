import { CodeForm } from "../../design/forms/CodeForm";
import { Sheet } from "../../design/Sheet";
import { enterCode } from "./enterCode";
import { t } from "./text";

export function JoinSheet({ title, onClose }: { title: string; onClose(): void }) {
  return (
    <Sheet title={title} onClose={onClose}>
      <CodeForm
        label={t("join.label")}
        action={t("join.action")}
        onSubmit={(typed) => enterCode(typed, { expects: "game", close: onClose })}
      />
    </Sheet>
  );
}
