import type { Feed } from "../../api/feed/feed";
import { receipt } from "../../api/receipts";
import type { Game } from "../../api/types";
import { Button } from "../../design/Button";
import { Icon } from "../../design/Icon";
import type { Verdict } from "./check";
import { describeFault, describeRolls } from "./explanation";
import { mayBeLostMoves } from "./fault";
import type { Rolls, Witness } from "./firsthand";
import { t } from "./text";
import { useVerdict } from "./verdict";
import "./fairness.css";

function headline(verdict: Verdict | undefined, finished: boolean): string {
  if (!verdict) return t(finished ? "checking" : "sealed");
  if (verdict.kind === "fair") return t("fair", { count: verdict.dice });
  return t(verdict.kind.startsWith("seen.") ? "changed" : "failed");
}

function Headline({ verdict, finished }: { verdict: Verdict | undefined; finished: boolean }) {
  const outcome = verdict && (verdict.kind === "fair" ? "fair" : "failed");
  return (
    <span class="dice-verdict" data-outcome={outcome}>
      <Icon name={outcome === "fair" ? "check" : outcome ? "warning" : "shield"} />
      {headline(verdict, finished)}
    </span>
  );
}

/** Whether the dice hold, in one line. */
export function DiceVerdict({ feed }: { feed: Feed }) {
  const verdict = useVerdict(feed);
  return (
    <span aria-live="polite">
      <Headline verdict={verdict} finished={feed.game.value?.phase === "PHASE_FINISHED"} />
    </span>
  );
}

function Findings({ rolls, witness, fog }: { rolls: Rolls; witness: Witness; fog?: boolean }) {
  const findings = [
    [t("checked"), t("checked.text")],
    [t("seen"), rolls.all > 0 && describeRolls(rolls)],
    [t("fog"), fog && t("fog.text")],
    [t("picked"), t(`picked.${witness}`)],
    [t("unchecked"), t("unchecked.text")],
  ] as const;
  return findings.map(
    ([label, text]) =>
      text && (
        <p key={label}>
          <b>{label}</b> {text}
        </p>
      ),
  );
}

interface Props {
  feed: Feed;
  game: Game;
  onShow(version: number): void;
}

/** The verdict, with what was checked and what was not. */
export function DiceCheck({ feed, game, onShow }: Props) {
  const verdict = useVerdict(feed);
  const finished = game.phase === "PHASE_FINISHED";
  const fault = verdict?.kind === "fair" ? undefined : verdict;
  const version = fault?.version ?? 0;
  const kept = receipt(game);
  const numbers = [
    [t("commitment"), kept?.commitment ?? game.seed_commitment],
    [t("seed"), game.seed],
    [t("ownEntropy"), kept?.entropy.join("\n")],
  ];
  return (
    <section class="dice-check">
      <div class="dice-finding" aria-live="polite" aria-atomic="true">
        <h2>
          <Headline verdict={verdict} finished={finished} />
        </h2>
        {fault && <p>{describeFault(fault)}</p>}
      </div>
      {!finished && <p>{t("sealed.why")}</p>}
      {version > 0 && version <= feed.moves.value.length && (
        <Button onClick={() => onShow(version)}>{t("show", { version })}</Button>
      )}
      {fault && mayBeLostMoves(fault) && <p>{t("lostMoves")}</p>}
      {verdict?.kind === "fair" && (
        <Findings rolls={verdict.rolls} witness={verdict.witness} fog={game.rules?.fog} />
      )}
      <details>
        <summary>{t("numbers")}</summary>
        <dl>
          {numbers.map(
            ([label, value]) =>
              value && (
                <div key={label}>
                  <dt class="label">{label}</dt>
                  <dd>{value}</dd>
                </div>
              ),
          )}
        </dl>
        <p class="hint">{t("further")}</p>
      </details>
    </section>
  );
}
