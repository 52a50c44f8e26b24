import { useRef } from "preact/hooks";
import { player } from "../../api/identity";
import { request, withQuery } from "../../api/request";
import { Button } from "../../design/Button";
import { Choice } from "../../design/forms/Choice";
import { Page } from "../../design/Page";
import { useAttempt } from "../../design/toast";
import { Pending } from "../../features/answers/Pending";
import { usePages } from "../../features/answers/usePages";
import { chosenLadder } from "../../features/results/chosenLadder";
import { navigate } from "../../platform/router";
import { saveFile } from "../../platform/saveFile";
import { Ladder } from "./Ladder";
import { fileNameOf, instantsOf, isBackwards, type Season } from "./season";
import { t } from "./text";
import "./standings.css";

function choose(changes: Partial<ReturnType<typeof chosenLadder>>): void {
  navigate(withQuery("/standings", { ...chosenLadder(), ...changes }), { replace: true });
}

export function StandingsScreen() {
  const choice = chosenLadder();
  const programs = !!choice.programs;
  const fields = { programs, ...instantsOf(choice) };
  const backwards = isBackwards(choice);
  const pages = usePages("ListStandings", backwards ? undefined : fields);
  const first = pages.value?.[0];
  const standings = pages.value?.flatMap((page) => page.standings) ?? [];
  // It stays while another list loads, or it would lose the focus.
  const twoLadders = useRef(false);
  twoLadders.current ||= programs || !!first?.has_programs;
  const [exporting, run] = useAttempt();
  const exportFile = async () => {
    const response = await request(withQuery("/v1/standings/export", fields));
    saveFile(fileNameOf(choice), await response.blob());
  };
  const seasonal = !!(fields.since || fields.until);
  return (
    <Page title={t("title")}>
      <div class="card stack">
        {twoLadders.current && (
          <Choice
            label={t("ladder")}
            hideLabel
            value={choice.programs && "1"}
            options={[
              { value: "", label: t("people") },
              { value: "1", label: t("programs") },
            ]}
            onChange={(value) => choose({ programs: value })}
          />
        )}
        <div>
          <div class="season-days">
            <Day name="since" season={choice} />
            <Day name="until" season={choice} />
          </div>
          <p class="hint">{t(seasonal ? "season.level" : "season.choose")}</p>
        </div>
        {seasonal && (
          <Button onClick={() => choose({ since: "", until: "" })}>{t("season.clear")}</Button>
        )}
      </div>
      {backwards && (
        <p class="problem" role="alert">
          {t("season.backwards")}
        </p>
      )}
      {first && standings.length === 0 && (
        <p class="soft" role="status">
          {t(seasonal ? "empty.season" : "empty")}
        </p>
      )}
      {standings.length > 0 && <Ladder standings={standings} />}
      <Pending answer={pages} />
      <div class="actions">
        {player.value && (
          <Button icon="chart" href={withQuery(`/players/${player.value.id}`, choice)}>
            {t("mine")}
          </Button>
        )}
        {standings.length > 0 && (
          <Button icon="download" busy={exporting} onClick={() => run(exportFile)}>
            {t("export")}
          </Button>
        )}
      </div>
    </Page>
  );
}

function Day({ name, season }: { name: keyof Season; season: Season }) {
  // A year that is being typed reads 0002, 0020 and 0202 on its way.
  const take = ({ value, validity }: HTMLInputElement) =>
    validity.valid && choose({ [name]: value });
  return (
    <label>
      <span class="label">{t(name)}</span>
      <input
        class="field"
        type="date"
        min="2000-01-01"
        max="9998-12-31"
        value={season[name]}
        onChange={(event) => take(event.currentTarget)}
      />
    </label>
  );
}
