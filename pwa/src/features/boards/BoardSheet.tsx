import { useSignal } from "@preact/signals";
import { Choice } from "../../design/forms/Choice";
import { Sheet } from "../../design/Sheet";
import { useAttempt } from "../../design/toast";
import { BoardList } from "./BoardList";
import { Generator } from "./Generator";
import { Importer } from "./Importer";
import { t } from "./text";

/** Tells whether the board was taken. If not, it has said why. */
export type Choose = (boardId: string) => Promise<boolean>;

const SOURCES = ["list", "generate", "import"] as const;

interface Props {
  current: string;
  /** A map to import at once. */
  picked?: File[];
  onChoose: Choose;
  onClose(): void;
}

export function BoardSheet({ current, picked, onChoose, onClose }: Props) {
  const source = useSignal<(typeof SOURCES)[number]>(picked ? "import" : "list");
  const toImport = useSignal(picked);
  const [busy, run] = useAttempt();
  const choose = (id: string) =>
    run(async () => (id === current || (await onChoose(id))) && onClose());
  return (
    <Sheet title={t("choose")} onClose={onClose}>
      <Choice
        label={t("source")}
        hideLabel
        value={source.value}
        options={SOURCES.map((value) => ({ value, label: t(`source.${value}`) }))}
        onChange={(value) => {
          source.value = value;
          toImport.value = undefined;
        }}
      />
      <div class="stack boards-source" aria-busy={busy || undefined}>
        {source.value === "list" && <BoardList current={current} onChoose={choose} />}
        {source.value === "generate" && <Generator onChoose={choose} />}
        {source.value === "import" && <Importer picked={toImport.value} onChoose={choose} />}
      </div>
    </Sheet>
  );
}
