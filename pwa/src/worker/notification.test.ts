import { expect, test } from "vitest";
import type { Notification } from "../api/types";
import contract from "../api/types.ts?raw";
import { wordNotification } from "./notification";

const message: Notification = {
  kind: "NOTIFICATION_KIND_YOUR_TURN",
  game_id: "G",
  url: "https://elsewhere.example/g/G",
  language: "nb",
  names: ["Ada", "Bo"],
  won: false,
  reason: "WAIT_REASON_UNSPECIFIED",
};

test("a notification is in the language of its device, and opens the game here", () => {
  const worded = { title: "Din tur", body: "I spillet med Ada og Bo.", data: { path: "/g/G" } };
  expect(wordNotification(message)).toMatchObject(worded);
});

test("the end names the winners, unless the player is one", () => {
  const ended = { ...message, kind: "NOTIFICATION_KIND_ENDED", language: "de" } as const;
  expect(wordNotification(ended).body).toBe("Ada and Bo won.");
  expect(wordNotification({ ...ended, names: ["Ada"], won: true }).title).toBe("You won!");
  expect(wordNotification({ ...ended, won: true })).toMatchObject({
    title: "You won together!",
    body: "The winners are Ada and Bo.",
  });
});

test("a kind from a later server still shows something", () => {
  const unknown = { ...message, kind: "NOTIFICATION_KIND_UNSPECIFIED" } as const;
  expect(wordNotification(unknown).title).toBe("Kamchatka");
});

test.each(["en", "nb", "pl"])("each reason to be needed has words of its own in %s", (language) => {
  const reasons = new Set(contract.match(/WAIT_REASON_(?!MOVE)\w+/g) as Notification["reason"][]);
  const needed = { ...message, kind: "NOTIFICATION_KIND_NEEDED", language } as const;
  const worded = [...reasons].map((reason) => wordNotification({ ...needed, reason }));
  expect(new Set(worded.map(({ title }) => title)).size).toBe(7);
  expect(worded.filter(({ title, body }) => title === "Kamchatka" || !body)).toEqual([]);
});

test.each([
  ["YOUR_TURN", "Your turn", /Move by/],
  ["VOTED_AGAINST", "A vote to let a bot play for you", /the vote carries by \w/],
  ["RULES_CHANGED", "The host has changed the rules", /with Ada and Bo\.$/],
  ["SEAT_TAKEN", "Someone has taken your seat", /take it back\.$/],
  ["NEEDED", "The table needs you", /with Ada and Bo\.$/],
] as const)("%s names a deadline only if it is the player's own", (name, title, body) => {
  const timed = { ...message, language: "en", deadline: "2030-01-01T12:00:00Z" };
  const worded = wordNotification({ ...timed, kind: `NOTIFICATION_KIND_${name}` });
  expect(worded).toMatchObject({ title, body: expect.stringMatching(body) });
});
