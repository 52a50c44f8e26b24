import type { Feed } from "../../api/feed/feed";
import { receipt } from "../../api/receipts";
import type { Game } from "../../api/types";
import { Icon } from "../../design/Icon";
import type { Verdict } from "./check";
import { t } from "./text";
import { useVerdict } from "./verdict";
import "./fairness.css";

function headline(verdict: Verdict | undefined, finished: boolean): string {
  if (!verdict) return t(finished ? "checking" : "sealed");
  return verdict.kind === "fair" ? t("fair", { count: verdict.dice }) : t("failed");
}

function explanation(verdict: Verdict): string {
  if (verdict.kind === "fair") return t("recomputed");
  if (verdict.kind !== "roll") return t(`failed.${verdict.kind}`);
  const { version, logged, due } = verdict;
  return t("failed.roll", { version, logged: logged.join(" "), due: due.join(" ") });
}

/** Whether the dice hold, in one line. */
export function DiceVerdict({ feed }: { feed: Feed }) {
  const verdict = useVerdict(feed);
  const outcome = verdict && (verdict.kind === "fair" ? "fair" : "failed");
  return (
    <span class="dice-verdict" data-outcome={outcome}>
      <Icon name={outcome === "fair" ? "check" : outcome ? "warning" : "shield"} />
      {headline(verdict, feed.game.value?.phase === "PHASE_FINISHED")}
    </span>
  );
}

/** The verdict, with what it proves and what it does not. */
export function DiceCheck({ feed, game }: { feed: Feed; game: Game }) {
  const verdict = useVerdict(feed);
  const finished = game.phase === "PHASE_FINISHED";
  const kept = receipt(game.id);
  const numbers = [
    [t("commitment"), kept?.commitment ?? game.seed_commitment],
    [t("seed"), game.seed],
    [t("ownEntropy"), kept?.entropy.join("\n")],
  ];
  return (
    <section class="dice-check">
      <h2 aria-live="polite">
        <DiceVerdict feed={feed} />
      </h2>
      {verdict ? <p>{explanation(verdict)}</p> : !finished && <p>{t("sealed.why")}</p>}
      {verdict?.kind === "fair" && (
        <>
          <p>
            <b>{t("proves")}</b> {t(`proves.${verdict.witness}`)}
          </p>
          <p>
            <b>{t("provesNot")}</b> {t("provesNot.text")}
          </p>
        </>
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
