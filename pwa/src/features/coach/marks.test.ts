import { expect, test } from "vitest";
import { compare } from "./marks";
import { reason, turn } from "./turn.fixture";

const blunder = (loss: number) =>
  turn({ verdict: "VERDICT_BLUNDER", loss, reasons: [reason("NO_CARD")] });

test("an attempt is compared by its verdict, and within one by a clear difference", () => {
  const attempts = [turn(), blunder(0.1), blunder(0.29), blunder(0.5)];
  expect(attempts.map((each) => compare(each, blunder(0.3)))).toEqual([
    "better",
    "better",
    "same",
    "worse",
  ]);
  expect(compare(turn({ loss: 0.08 }), turn())).toBe("same");
});
