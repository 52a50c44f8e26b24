import { useRef } from "preact/hooks";
import { Button } from "../../design/Button";
import { useAttempt } from "../../design/toast";
import { navigate } from "../../platform/router";
import { t } from "./text";

async function replay(file: File): Promise<void> {
  const { importGame } = await import("../../features/importing/importGame");
  navigate(`/g/${(await importGame(file)).id}/replay`);
}

export function ImportButton() {
  const picker = useRef<HTMLInputElement>(null);
  const [busy, run] = useAttempt();
  const open = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) await run(() => replay(file));
    // Otherwise the same file, mended, could not be picked again.
    input.value = "";
  };
  return (
    <>
      <Button kind="quiet" icon="upload" busy={busy} onClick={() => picker.current?.click()}>
        {t("import")}
      </Button>
      <input ref={picker} type="file" hidden onChange={(event) => open(event.currentTarget)} />
    </>
  );
}
