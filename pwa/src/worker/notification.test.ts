import { expect, test } from "vitest";
import type { Notification } from "../api/types";
import { wordNotification } from "./notification";

const message: Notification = {
  kind: "NOTIFICATION_KIND_YOUR_TURN",
  game_id: "G",
  url: "https://elsewhere.example/g/G",
  language: "nb",
  names: ["Ada", "Bo"],
  won: false,
};

test("a notification is in the language of its device, and opens the game here", () => {
  const worded = { title: "Din tur", body: "I spillet med Ada og Bo.", data: { path: "/g/G" } };
  expect(wordNotification(message)).toMatchObject(worded);
});

test("the end names the winners, unless the player is one", () => {
  const ended = { ...message, kind: "NOTIFICATION_KIND_ENDED", language: "de" } as const;
  expect(wordNotification(ended).body).toBe("Ada and Bo won.");
  expect(wordNotification({ ...ended, won: true }).title).toBe("You won!");
});

test("a kind from a later server still shows something", () => {
  const unknown = { ...message, kind: "NOTIFICATION_KIND_UNSPECIFIED" } as const;
  expect(wordNotification(unknown).title).toBe("Kamchatka");
});
