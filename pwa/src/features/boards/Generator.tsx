import { useSignal } from "@preact/signals";
import { randomHex } from "../../api/random";
import type { Board } from "../../api/types";
import { Button } from "../../design/Button";
import { Slider } from "../../design/Slider";
import { Outcome } from "./Outcome";
import { generateBoard } from "./ownBoards";
import { t } from "./text";
import { useMaking } from "./useMaking";

const SIZES = { least: 12, most: 255 };
const USUAL_SIZE = 42;
const LONGEST_SEED = 200;
/** Short enough to tell a friend. */
const MADE_UP_SEED = 6;

export function Generator({ onChoose }: { onChoose(id: string): void }) {
  const size = useSignal(USUAL_SIZE);
  const typed = useSignal("");
  const { busy, made, error, make } = useMaking<{ board: Board; seed: string }>();
  const wished = typed.value.trim();
  const again = made?.board.territories.length === size.value && (!wished || wished === made.seed);
  const submit = (event: Event) => {
    event.preventDefault();
    void make(async (signal) => {
      if (again) typed.value = "";
      const seed = typed.value.trim() || randomHex().slice(0, MADE_UP_SEED);
      return { seed, board: await generateBoard(size.value, seed, signal) };
    });
  };
  return (
    <>
      <form class="stack" onSubmit={submit}>
        <div>
          <p class="label">{t("territories", { count: size.value })}</p>
          <Slider
            label={t("size")}
            {...SIZES}
            value={size.value}
            onChange={(value) => (size.value = value)}
          />
        </div>
        <div class="row boards-seed">
          <label class="grow">
            <span class="label">{t("seed")}</span>
            <input
              class="field"
              value={typed.value}
              maxLength={LONGEST_SEED}
              autocomplete="off"
              autocapitalize="none"
              spellcheck={false}
              onInput={(event) => (typed.value = event.currentTarget.value)}
            />
          </label>
          <Button type="submit" kind={made ? "plain" : "primary"} busy={busy}>
            {t(again ? "another" : "generate")}
          </Button>
        </div>
      </form>
      <Outcome doing={busy && t("generating")} board={made?.board} {...{ error, onChoose }}>
        <p class="hint">{t("seed.used", { seed: made?.seed ?? "" })}</p>
      </Outcome>
    </>
  );
}
