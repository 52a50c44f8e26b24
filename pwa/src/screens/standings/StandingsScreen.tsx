import { useRef } from "preact/hooks";
import { call } from "../../api/call";
import { player } from "../../api/identity";
import { request, withQuery } from "../../api/request";
import { Button } from "../../design/Button";
import { Choice } from "../../design/forms/Choice";
import { Page } from "../../design/Page";
import { useAttempt } from "../../design/toast";
import { Paged } from "../../features/results/Paged";
import { Pending } from "../../features/results/Pending";
import { useAnswer } from "../../features/results/useAnswer";
import { navigate, query } from "../../platform/router";
import { saveFile } from "../../platform/saveFile";
import { Ladder } from "./Ladder";
import { fileNameOf, instantsOf, isBackwards, type Season } from "./season";
import { t } from "./text";
import "./standings.css";

/** The choices are in the address, so that a season has a link. */
function chosen() {
  const [since, until] = [query("since") ?? "", query("until") ?? ""];
  return { programs: query("programs") ?? "", since, until };
}

function choose(changes: Partial<ReturnType<typeof chosen>>): void {
  navigate(withQuery("/standings", { ...chosen(), ...changes }), { replace: true });
}

export function StandingsScreen() {
  const choice = chosen();
  const programs = !!choice.programs;
  const fields = { programs, ...instantsOf(choice) };
  const backwards = isBackwards(choice);
  const key = JSON.stringify(fields);
  const answer = useAnswer(key, async (signal) =>
    backwards ? undefined : call("ListStandings", fields, { signal }),
  );
  const first = answer.value;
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
      {!backwards && !first && <Pending answer={answer} />}
      {first?.standings.length === 0 && (
        <p class="soft" role="status">
          {t(seasonal ? "empty.season" : "empty")}
        </p>
      )}
      {first?.standings[0] && (
        <Paged
          key={key}
          first={first}
          ask={(page_token) => call("ListStandings", { ...fields, page_token })}
        >
          {(pages) => <Ladder standings={pages.flatMap((page) => page.standings)} />}
        </Paged>
      )}
      <div class="actions">
        {player.value && (
          <Button icon="chart" href={`/players/${player.value.id}`}>
            {t("mine")}
          </Button>
        )}
        {first?.standings[0] && (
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
