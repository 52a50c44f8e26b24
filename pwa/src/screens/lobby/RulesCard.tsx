import { useSignal } from "@preact/signals";
import type { Feed } from "../../api/feed/feed";
import { optionsOf } from "../../api/options";
import type { Game, Mode, Rules } from "../../api/types";
import { Button, IconButton } from "../../design/Button";
import { Sheet } from "../../design/Sheet";
import { useAttempt } from "../../design/toast";
import { ClockPicker, LocalWarning } from "../../features/clock/ClockPicker";
import { useOffers } from "../../features/offers/useOffers";
import { differences } from "../../features/rules/names";
import { clockName, modeGoal, modeName } from "../../i18n/names";
import { fitRules, nearestOption, USUAL_RULES } from "../../model/options";
import { amongStrangers } from "../../model/strangers";
import { Adjusted } from "./Adjusted";
import { policyNames } from "./policy/policy";
import { ModePicker, Options, optionSummary } from "./RulesForm";
import { TeamSizePicker } from "./teams/TeamSizePicker";
import { t } from "./text";

export function RulesCard({ feed, game }: { feed: Feed; game: Game }) {
  const editing = useSignal(false);
  const rules = game.rules ?? USUAL_RULES;
  const may = useOffers(game);
  const facts = [
    ...policyNames(game),
    clockName(rules.turn_seconds),
    ...optionSummary(rules, game.from_position),
  ];
  return (
    <section class="card stack">
      <div class="row lobby-heading">
        <h2 class="grow">{modeName(rules.mode)}</h2>
        {may("CHANGE_RULES") && (
          <IconButton
            icon="edit"
            label={t("rules.change")}
            onClick={() => (editing.value = true)}
          />
        )}
      </div>
      <p>{modeGoal(rules)}</p>
      <ul class="facts">
        {facts.map((fact) => (
          <li key={fact}>{fact}</li>
        ))}
      </ul>
      {amongStrangers(game) && <p class="hint">{t("policy.strangers")}</p>}
      <LocalWarning seconds={rules.turn_seconds} />
      {editing.value && (
        <RulesSheet feed={feed} game={game} onClose={() => (editing.value = false)} />
      )}
    </section>
  );
}

function RulesSheet({ feed, game, onClose }: { feed: Feed; game: Game; onClose(): void }) {
  const current = game.rules ?? USUAL_RULES;
  const wished = useSignal(current);
  const [busy, run] = useAttempt();
  const seats = game.seats.filter((seat) => seat.kind !== "SEAT_KIND_NEUTRAL").length;
  const { modes } = optionsOf(current.board_id);
  const option = nearestOption(modes, wished.value.mode, seats);
  const rules = fitRules(wished.value, option, modes);
  const allows = (mode: Mode) =>
    game.from_position ? mode === current.mode : nearestOption(modes, mode, seats)?.mode === mode;
  const change = (change: Partial<Rules>) => (wished.value = { ...wished.value, ...change });
  const save = async () => {
    const changed = differences(current, rules).length > 0;
    if (changed) await feed.table({ change_rules: { rules } });
    onClose();
  };
  return (
    <Sheet title={t("rules.change")} onClose={onClose}>
      <ModePicker rules={rules} onChange={change} modes={modes} allows={allows} />
      <TeamSizePicker {...{ modes, rules, seats }} fixed={game.from_position} onChange={change} />
      <ClockPicker
        seconds={rules.turn_seconds}
        required={amongStrangers(game)}
        onChange={(turn_seconds) => change({ turn_seconds })}
      />
      <Options
        {...{ modes, rules, option }}
        laid={game.from_position ? current : undefined}
        onChange={change}
      />
      <Adjusted wished={wished.value} fitted={rules} onAccept={() => change(rules)} />
      <Button kind="primary" busy={busy} onClick={() => run(save)}>
        {t("save")}
      </Button>
    </Sheet>
  );
}
