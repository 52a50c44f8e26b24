import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { server } from "../../api/server";
import type { ImportBoardResponse } from "../../api/types";
import { Button } from "../../design/Button";
import { warningText } from "./flaws";
import { asOneFile } from "./mapFiles";
import { Outcome } from "./Outcome";
import { importBoard } from "./ownBoards";
import { t } from "./text";
import { useMaking } from "./useMaking";

interface Props {
  picked?: File[];
  onChoose(id: string): void;
}

export function Importer({ picked, onChoose }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  const step = useSignal<"packing" | "importing">("packing");
  const { busy, made, error, make } = useMaking<ImportBoardResponse>();
  const mostBytes = server.value?.limits.map_bytes ?? Infinity;
  const send = (files: File[]) =>
    make(async (signal) => {
      step.value = "packing";
      const file = await asOneFile(files, mostBytes);
      step.value = "importing";
      return importBoard(file, signal);
    });
  useEffect(() => {
    if (picked) void send(picked);
  }, []);
  const take = (input: HTMLInputElement) => {
    const files = Array.from(input.files ?? []);
    // Otherwise the same file, mended, could not be picked again.
    input.value = "";
    if (files.length) void send(files);
  };
  const warnings = made?.flaws.map((flaw, i) => warningText(flaw, made.warnings[i] ?? "")) ?? [];
  return (
    <>
      <p class="hint">{t("import.hint")}</p>
      <Button
        kind={made ? "plain" : "primary"}
        icon="upload"
        busy={busy}
        onClick={() => picker.current?.click()}
      >
        {t("import.pick")}
      </Button>
      {/* No `accept`: a phone greys out the endings that it does not know, such as .map. */}
      <input ref={picker} type="file" multiple hidden onChange={(e) => take(e.currentTarget)} />
      <Outcome doing={busy && t(step.value)} board={made?.board} {...{ error, onChoose }}>
        {warnings.length > 0 && (
          <div class="note boards-warnings">
            <strong>{t("warnings")}</strong>
            <ul>
              {warnings.map((warning, index) => (
                <li key={index}>{warning}</li>
              ))}
            </ul>
          </div>
        )}
      </Outcome>
    </>
  );
}
