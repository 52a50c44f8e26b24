import { useSignal } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import { createGame, startGame } from "../../api/games";
import { madeUpName, player, rename } from "../../api/identity";
import { fetchOptions, optionsOf } from "../../api/options";
import type { Mode, ModeOption, Rules } from "../../api/types";
import { Button } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { Page } from "../../design/Page";
import { toast, useAttempt } from "../../design/toast";
import { BoardCard } from "../../features/boards/BoardCard";
import { onlyTheWorld } from "../../features/boards/ownBoards";
import { ClockPicker } from "../../features/clock/ClockPicker";
import { mayTakeSeat } from "../../features/storageWarning/mayTakeSeat";
import { colorName } from "../../i18n/names";
import { fitRules, mostSeats, nearestOption, nearestSeats, USUAL_RULES } from "../../model/options";
import { amongStrangers } from "../../model/strangers";
import { navigate } from "../../platform/router";
import { Adjusted } from "./Adjusted";
import { type PlannedSeat, resized, type Sitter, seatRequest, withSeat } from "./plan";
import { PolicyCard } from "./policy/PolicyCard";
import { AMONG_FRIENDS, fitPlan, USUAL_SECONDS } from "./policy/policy";
import { ModePicker, Options, optionSummary } from "./RulesForm";
import { SeatPlanner } from "./SeatPlanner";
import { seatsNeeded } from "./teams/evenness";
import { TeamSizePicker } from "./teams/TeamSizePicker";
import { t } from "./text";
import "./lobby.css";

const USUAL_BOT = "normal";
const USUAL_TABLE: Sitter[] = ["here", "invited", USUAL_BOT];

export function NewGameScreen() {
  if (optionsOf().modes.length > 0) return <NewGameForm />;
  return (
    <Page title={t("new")} wide>
      <p class="soft" role="status">
        {t("new.waiting")}
      </p>
    </Page>
  );
}

function NewGameForm() {
  // Its setup is the automatic one until the player chooses another, which suits a large board too.
  const wished = useSignal(USUAL_RULES);
  const options = optionsOf(wished.value.board_id);
  const { modes, colors } = options;
  const seats = useSignal(
    USUAL_TABLE.reduce<PlannedSeat[]>((plan, sitter) => withSeat(plan, sitter, colors), []),
  );
  /** The seats that the mode or the board has no room for. They return with the next, unless the table is resized. */
  const setAside = useRef({ shown: 0, seats: [] as PlannedSeat[] });
  if (setAside.current.shown !== seats.value.length) setAside.current.seats = [];
  const policy = useSignal(AMONG_FRIENDS);
  const strangers = amongStrangers(policy.value);
  const plan = fitPlan(seats.value, policy.value);
  const madeUp = useMemo(madeUpName, []);
  const [busy, run] = useAttempt();
  const myName = player.value?.name ?? madeUp;
  const option = nearestOption(modes, wished.value.mode, seats.value.length);
  const turn_seconds = wished.value.turn_seconds || (strangers ? USUAL_SECONDS : 0);
  const rules = fitRules({ ...wished.value, turn_seconds }, option, modes);
  const inviting = plan.some((seat) => seat.sitter === "invited");
  const obstacle =
    seatsNeeded(modes, rules, plan.length) || (strangers && !inviting && t("policy.noSeat"));

  const fitSeats = (offered: readonly ModeOption[], mode: Mode) => {
    const all = [...seats.value, ...setAside.current.seats];
    const count = nearestSeats(offered, mode, all.length, wished.value.team_size);
    setAside.current = { shown: count, seats: all.slice(count) };
    seats.value = resized(all, count, USUAL_BOT, colors);
  };
  const change = (change: Partial<Rules>) => {
    wished.value = { ...wished.value, ...change };
    if (!change.mode && change.team_size === undefined) return;
    const before = seats.value.length;
    fitSeats(modes, change.mode ?? rules.mode);
    const count = seats.value.length;
    if (count !== before && wished.value.team_size) toast(t("teams.resized", { count }));
  };
  const chooseBoard = async (board_id: string) => {
    const offered = (await fetchOptions(board_id)).modes;
    const most = mostSeats(offered);
    if (seats.value.length > most) toast(t("board.shrunk", { most }));
    change({ board_id });
    fitSeats(offered, rules.mode);
    return true;
  };
  const create = async () => {
    if (!(await mayTakeSeat())) return;
    const name = seats.value[0]?.name.value.trim() || myName;
    if (name !== player.value?.name) await rename(name);
    const requests = plan.map((seat, i) => seatRequest(seat, i ? colorName(seat.color) : name));
    const lobby = await createGame(rules, requests, undefined, undefined, {
      // A server of release 1 refuses the fields, even when they are false.
      listed: policy.value.listed || undefined,
      rated: policy.value.rated || undefined,
    });
    try {
      if (!inviting) await startGame(lobby);
    } finally {
      navigate(`/g/${lobby.id}`, { replace: true });
    }
  };

  const footer = (
    <>
      <Adjusted wished={wished.value} fitted={rules} onAccept={() => (wished.value = rules)} />
      {obstacle && (
        <p class="lobby-aside" role="status">
          {obstacle}
        </p>
      )}
      <Button kind="primary" wide busy={busy} disabled={!!obstacle} onClick={() => run(create)}>
        {t(inviting ? "create" : "start")}
      </Button>
    </>
  );
  return (
    <Page title={t("new")} wide footer={footer}>
      <div class="stack">
        <ModePicker modes={modes} rules={rules} onChange={change} />
        <section class="card stack">
          <h2>{t("players")}</h2>
          <SeatPlanner
            seats={seats}
            myName={myName}
            options={options}
            teamSize={rules.team_size}
            policy={policy.value}
          />
          <TeamSizePicker
            modes={modes}
            rules={rules}
            seats={seats.value.length}
            onChange={change}
          />
        </section>
        {!onlyTheWorld.value && <PolicyCard policy={policy} />}
      </div>
      <div class="stack">
        <BoardCard rules={rules} onChoose={chooseBoard} />
        <div class="card stack">
          <ClockPicker
            seconds={rules.turn_seconds}
            required={strangers}
            onChange={(turn_seconds) => change({ turn_seconds })}
          />
        </div>
        <details class="card fold">
          <summary>
            <span class="grow">
              <h2>{t("options")}</h2>
              <span class="hint">{optionSummary(rules).join(" · ")}</span>
            </span>
            <Icon name="chevron" />
          </summary>
          <div class="stack">
            <Options modes={modes} rules={rules} option={option} onChange={change} />
          </div>
        </details>
      </div>
    </Page>
  );
}
