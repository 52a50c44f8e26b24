import { expect, test, vi } from "vitest";
import type { Event, Sparse } from "../../../api/types";
import { beatsOf } from "../../../features/playback/beats";
import { textsLoaded } from "../../../i18n/catalog";
import { board, move, position } from "../../../model/positions.fixture";
import { Voice } from "./voice";

test("of a flood of side moves a few are spoken, then the last, and no real move waits", async () => {
  await textsLoaded();
  vi.useFakeTimers();
  const [voice, { game }, remarks] = [new Voice(), position("peru:1", ""), new Set()];
  voice.remark.subscribe((remark) => remark && remarks.add(remark));
  const play = (event: Sparse<Event>) => {
    for (const beat of beatsOf(board, move([event], { seat: 2 }), game, false))
      voice.narrate(beat, true);
  };
  const spoken = () => voice.spoken.value.map(({ text }) => text);
  for (let time = 0; time < 50; time++) {
    play({ seat_went_away: { seat: 2, absence: "ABSENCE_STEPPED_AWAY" } });
    play({ seat_came_back: { seat: 2 } });
  }
  expect([spoken().length, remarks.size]).toEqual([3, 3]);
  play({ seat_resigned: { seat: 3 } });
  expect(spoken().slice(3)).toEqual(["Cy resigns."]);
  vi.runAllTimers();
  expect(spoken().slice(4)).toEqual(["Bo is back."]);
});
