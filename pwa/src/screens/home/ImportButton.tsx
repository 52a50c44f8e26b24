import { useRef } from "preact/hooks";
import { Button } from "../../design/Button";
import { useAttempt } from "../../design/toast";
import { t } from "./text";

export function ImportButton() {
  const picker = useRef<HTMLInputElement>(null);
  const [busy, run] = useAttempt();
  const open = async (input: HTMLInputElement) => {
    const files = Array.from(input.files ?? []);
    await run(async () => (await import("../../features/importing/openFiles")).openFiles(files));
    // Otherwise the same file, mended, could not be picked again.
    input.value = "";
  };
  return (
    <>
      <Button kind="quiet" icon="upload" busy={busy} onClick={() => picker.current?.click()}>
        {t("import")}
      </Button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={(event) => open(event.currentTarget)}
      />
    </>
  );
}
