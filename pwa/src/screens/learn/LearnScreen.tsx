import type { ComponentChildren } from "preact";
import { drawingOf } from "../../api/drawings/drawings";
import { DEFAULT_BOARD } from "../../api/drawings/kept";
import { Figure } from "../../board/armies/Figure";
import { Button } from "../../design/Button";
import { Icon } from "../../design/Icon";
import type { IconName } from "../../design/icons";
import { Page } from "../../design/Page";
import { useAttempt } from "../../design/toast";
import { Die } from "../../features/dice/Dice";
import { playBots } from "../../features/quickGame/quickGame";
import { modeGoal, modeName, nameOf } from "../../i18n/names";
import { FIRST_POSITION } from "./firstPosition";
import { t } from "./text";
import "./learn.css";

const STEPS = ["reinforce", "attack", "fortify"] as const;
const ADVICE = ["continent", "borders", "odds", "card", "break", "prey"] as const;
const ONLINE = ["defense", "clock", "pause", "ending", "dice"] as const;
const VARIANTS = ["fog", "teams", "eight", "share"] as const;
const MODES = ["MODE_CLASSIC", "MODE_SECRET_MISSION", "MODE_CAPITALS", "MODE_TWO_PLAYER"] as const;
const SYMBOLS = ["SYMBOL_INFANTRY", "SYMBOL_CAVALRY", "SYMBOL_ARTILLERY"] as const;

export function LearnScreen() {
  const [busy, run] = useAttempt();
  const begin = () =>
    playBots({ level: "easy", bots: 2, position: FIRST_POSITION, search: "?hints=1" });
  const continents = [...(drawingOf(DEFAULT_BOARD)?.continents ?? [])].sort(
    (a, b) => b.bonus - a.bonus,
  );
  const footer = (
    <Button kind="primary" icon="play" wide busy={busy} onClick={() => run(begin)}>
      {t("begin")}
    </Button>
  );
  return (
    <Page title={t("title")} footer={footer}>
      <p class="learn-lead">{t("lead")}</p>
      <ol class="card learn-steps">
        {STEPS.map((step) => (
          <li key={step}>
            <h2>{t(step)}</h2>
            <p>{t(`${step}.text`)}</p>
          </li>
        ))}
      </ol>
      <Topic icon="dice" title={t("dice")} open>
        <p>{t("dice.text")}</p>
        <ul class="learn-dice">
          <Pair attack={6} defense={5} text={t("dice.higher")} />
          <Pair attack={3} defense={3} text={t("dice.tie")} />
          <Pair attack={2} text={t("dice.spare")} />
        </ul>
        <p>{t("dice.conquest")}</p>
      </Topic>
      <Topic icon="globe" title={t("continents")}>
        <p>{t("continents.text")}</p>
        <dl class="learn-bonuses">
          {continents.map(({ id, bonus, names }) => (
            <div key={id}>
              <dt>{nameOf({ names })}</dt>
              <dd>+{bonus}</dd>
            </div>
          ))}
        </dl>
      </Topic>
      <Topic icon="cards" title={t("cards")}>
        <div class="learn-symbols">
          {SYMBOLS.map((symbol) => (
            <span key={symbol}>
              <Figure symbol={symbol} size={44} />
              {t(symbol)}
            </span>
          ))}
        </div>
        <p>{t("cards.sets")}</p>
        <p>{t("cards.forced")}</p>
      </Topic>
      <Topic icon="flag" title={t("modes")}>
        <p>{t("modes.setup")}</p>
        {MODES.map((mode) => (
          <Point key={mode} title={modeName(mode)} text={modeGoal({ mode })} />
        ))}
      </Topic>
      <Topic icon="eye" title={t("variants")}>
        <p>{t("variants.text")}</p>
        {VARIANTS.map((key) => (
          <Point key={key} title={t(`variants.${key}`)} text={t(`variants.${key}.text`)} />
        ))}
      </Topic>
      <Topic icon="trophy" title={t("advice")}>
        {ADVICE.map((key) => (
          <Point key={key} title={t(`advice.${key}`)} text={t(`advice.${key}.text`)} />
        ))}
      </Topic>
      <Topic icon="people" title={t("online")}>
        {ONLINE.map((key) => (
          <Point key={key} title={t(`online.${key}`)} text={t(`online.${key}.text`)} />
        ))}
      </Topic>
    </Page>
  );
}

function Topic(props: {
  icon: IconName;
  title: string;
  open?: boolean;
  children: ComponentChildren;
}) {
  return (
    <details class="card fold learn-topic" open={props.open}>
      <summary>
        <Icon name={props.icon} />
        <h2 class="grow">{props.title}</h2>
        <Icon name="chevron" />
      </summary>
      <div class="stack">{props.children}</div>
    </details>
  );
}

function Point({ title, text }: { title: string; text: string }) {
  return (
    <div>
      <h3>{title}</h3>
      <p>{text}</p>
    </div>
  );
}

function Pair({ attack, defense, text }: { attack: number; defense?: number; text: string }) {
  return (
    <li>
      <Die face={attack} side="attack" />
      {defense ? <Die face={defense} side="defense" /> : <span />}
      <span>{text}</span>
    </li>
  );
}
