import { afterEach, beforeEach, expect, test } from "vitest";
import { textsLoaded } from "../../i18n/catalog";
import { chosenLanguage } from "../../i18n/language";
import { move, position, roll, seat } from "../../model/positions.fixture";
import { describeMove } from "./moves";

const { game } = position("peru:9", "venezuela:3");

beforeEach(textsLoaded);
afterEach(() => {
  chosenLanguage.value = "en";
});

test("a blitz is one sentence, about the attacker even when the defender's answer rolled it", () => {
  const rolls = [roll("peru", "venezuela", 1, 1), roll("peru", "venezuela", 0, 2)];
  const blitz = move([...rolls, { territory_conquered: { target: "venezuela" } }], { seat: 2 });
  expect(describeMove(blitz, game)).toEqual([
    "Ada conquers Venezuela from Peru: 1 lost, 3 defeated.",
  ]);
});

test("a team wins as one, and only rivals share a win", () => {
  const end = move([{ game_ended: { winners: [1, 2], ending: "ENDING_UNSPECIFIED" } }]);
  const told = (...teams: number[]) =>
    describeMove(end, { ...game, seats: teams.map((team, i) => seat(i + 1, { team })) })[0];
  expect(told(2, 2, 1)).toContain("Team B wins: Ada and Bo.");
  expect(told(0, 0, 0)).toContain("Ada and Bo share the win.");
});

test("a drawn card is named only when secrets are asked for", () => {
  const draw = move([{ card_drawn: { seat: 1, card: "siam" } }]);
  expect(describeMove(draw, game)).toEqual(["Ada draws a card."]);
  expect(describeMove(draw, game, true)).toEqual(["Ada draws a card: Siam."]);
});

test("an event from a later release is passed over", () => {
  expect(describeMove(move([{}]), game)).toEqual([]);
});

test("Polish counts troops in its three forms", async () => {
  chosenLanguage.value = "pl";
  await textsLoaded();
  const words = [1, 3, 12].map((troops) =>
    describeMove(move([{ turn_started: { seat: 1, troops } }]), game)[0]
      ?.split(" ")
      .at(-1),
  );
  expect(words).toEqual(["oddział.", "oddziały.", "oddziałów."]);
});

test.each([
  [{}, "Ada is away, and a bot stands in."],
  [{ kind: "SEAT_KIND_BOT" }, "Ada is away, and the game waits for a player."],
  [{ away: true }, "Ada is away, and the game waits for a player."],
  [{ resigned: true }, "Ada is away, and the game waits for a player."],
] as const)("a stand-in is spoken of only if one plays: with a rival %o", (rival, words) => {
  const before = { ...game, seats: [seat(1), seat(2, rival)] };
  expect(describeMove(move([{ seat_went_away: { seat: 1 } }]), before)).toEqual([words]);
});

test.each([
  [1, 3, "Ada eliminates Bo. Ada takes 3 cards."],
  [1, 0, "Ada eliminates Bo."],
  [0, 0, "Bo is out!"],
])("an elimination by seat %i with %i cards", (by_seat, card_count, words) => {
  const fall = move([{ seat_eliminated: { seat: 2, by_seat, card_count } }]);
  expect(describeMove(fall, game)).toEqual([words]);
});

test.each([
  [{ host_left: {} }, "The host leaves. The next to join will be the host."],
  [{ guest_removed: { name: "Di" } }, "The host removes Di."],
  [{ guest_let_back: { player_id: "di" } }, "The host lets a removed guest back."],
  [{ game_resumed: { overruled: false } }, "The game goes on."],
  [
    { game_resumed: { overruled: true } },
    "Bo ends the pause. The host cannot pause again in this round.",
  ],
  [{ seat_handed_over: { seat: 2, player_id: "former" } }, "Bo takes the seat back."],
  [
    { seat_handed_over: { seat: 2, player_id: "new" } },
    "The host has given the seat of Bo to another device.",
  ],
])("the table's event %j is told", (event, sentence) => {
  const seats = [seat(1), seat(2, { player_id: "bo", former_player_ids: ["former"] })];
  expect(describeMove(move([event], { player_id: "bo" }), { ...game, seats })).toEqual([sentence]);
});

test("in a game from a position, the first seat opens each round and may not be in turn", () => {
  const first = { first_seat_chosen: { seat: 2 } };
  expect(describeMove(move([first]), game)).toEqual(["Bo goes first."]);
  expect(describeMove(move([{ position_laid: {} }, first]), game)).toEqual([
    "Bo opens each round.",
  ]);
});

test("a player who takes a second seat with a code is named", () => {
  const seats = [seat(1, { player_id: "ada" }), seat(2, { player_id: "bo" })];
  const takenBy = (player_id: string) =>
    describeMove(move([{ seat_handed_over: { seat: 2, player_id } }]), { ...game, seats });
  expect(takenBy("ada")).toEqual(["Ada takes the seat of Bo with a code, and now plays both."]);
  expect(takenBy("new")).toEqual(["The host has given the seat of Bo to another device."]);
});
