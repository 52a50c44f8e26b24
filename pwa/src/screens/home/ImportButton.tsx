import { useRef } from "preact/hooks";
import { importGame } from "../../api/gameFile";
import { Button } from "../../design/Button";
import { useAttempt } from "../../design/toast";
import { navigate } from "../../platform/router";
import { t } from "./text";

export function ImportButton() {
  const picker = useRef<HTMLInputElement>(null);
  const [busy, run] = useAttempt();
  const open = async (input: HTMLInputElement) => {
    const files = Array.from(input.files ?? []);
    await run(async () => {
      if (!files[0]) return;
      const { holdMap, waitingMap } = await import("../../features/boards/mapFiles");
      if (!(await holdMap(files))) return navigate(`/g/${(await importGame(files[0])).id}/replay`);
      waitingMap.value = files;
      navigate("/new");
    });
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
