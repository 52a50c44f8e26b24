import { afterEach, beforeEach, expect, test } from "vitest";
import contract from "../../api/types.ts?raw";
import { textsLoaded } from "../../i18n/catalog";
import { chosenLanguage } from "../../i18n/language";
import { position } from "../../model/positions.fixture";
import { reason, step, turn } from "./turn.fixture";
import { describeStep, explain, explainTurn, timesIn100 } from "./words";

const { seats } = position("").game;
const CODES = contract.match(/(?<=REASON_CODE_)(?!UNSPECIFIED)\w+/g) ?? [];

async function speak(language: "en" | "nb" | "pl") {
  chosenLanguage.value = language;
  await textsLoaded();
}

beforeEach(textsLoaded);
afterEach(() => speak("en"));

test("a hopeless attack is told with its numbers", () => {
  expect(explain(reason("POOR_ODDS"), seats).fact).toBe(
    "You attacked Peru with 3 troops against 12. That wins 1 time in 100.",
  );
});

test.each(["en", "nb", "pl"] as const)(
  "every reason has words of its own in %s",
  async (language) => {
    await speak(language);
    const told = CODES.map((code) => explain(reason(code), seats));
    expect(CODES.length).toBeGreaterThan(10);
    expect(new Set(told.map(({ fact }) => fact)).size).toBe(CODES.length);
    // A placeholder without a value leaves a gap.
    const sentences = told.flatMap(({ fact, advice }) => [fact, advice]);
    expect(sentences.filter((text) => /^$|^ | {2}| [.,]/.test(text))).toEqual([]);
  },
);

test("a reason that a newer server has added falls back on comparing the plans", () => {
  expect(explain(reason("OF_TOMORROW"), seats)).toEqual(explain(reason("STRONGER_PLAN"), seats));
});

test("cards are named as a prize only if there are any", () => {
  const advice = (cards: number) => explain(reason("MISSED_ELIMINATION", { cards }), seats).advice;
  expect(advice(1)).toContain("their 1 card.");
  expect(advice(0)).toMatch(/^Look for a weak rival/);
});

test("each count in a Polish sentence has its own plural", async () => {
  await speak("pl");
  expect(explain(reason("SPREAD_THIN", { territories: 5, troops: 22 }), seats).fact).toMatch(
    /5 terytoriów.*22 oddziały/,
  );
});

test("no battle is called certain or impossible", () => {
  expect([0.001, 0.5, 0.999].map(timesIn100)).toEqual([
    "less than 1 time in 100",
    "50 times in 100",
    "almost every time",
  ]);
});

test("a battle is told as it went, and in a plan as what to do", () => {
  const border = { source: "brazil", target: "peru", attackers: 8, defenders: 2, odds: 0.97 };
  const battle = step("ATTACK", { ...border, troops: 6, staying: 1 });
  expect(describeStep(battle, true)).toEqual({
    deed: "Attacked Peru from Brazil.",
    detail: "8 against 2 wins 97 times in 100. Lost 6 troops, and did not take it.",
  });
  expect(describeStep({ ...battle, conquers: true }, false)).toEqual({
    deed: "Attack Peru from Brazil.",
    detail: "8 against 2 wins 97 times in 100. Move in about 6, and leave 1.",
  });
  expect(describeStep({ ...battle, defenders: -1 }, false).detail).toMatch(/^The fog hides/);
});

test("nobody is blamed for a stand-in's turn, or praised in a game that was lost", () => {
  const blunder = turn({ verdict: "VERDICT_BLUNDER", reasons: [reason("POOR_ODDS")] });
  const hopeless = turn({ chance_before: 0.02, chance_after: 0, chance_better: 0.02 });
  const facts = [{ ...blunder, stand_in: true }, hopeless].flatMap((each) =>
    explainTurn(each, seats).map(({ fact }) => fact),
  );
  expect(facts).toEqual([
    "A bot or the clock played some of this turn for you.",
    "The game was as good as lost by now.",
  ]);
});
