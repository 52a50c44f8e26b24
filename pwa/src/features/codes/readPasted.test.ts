import { expect, test } from "vitest";
import { readPasted } from "./readPasted";

const KEY = "3C3S-QDFY-Q1CN-7V3C-X18X-NX03";
const game = { kind: "game", gameId: "7KQ2M9XW4T" };
const short = { kind: "secret", code: "9E3G4444" };
const key = { kind: "secret", code: KEY.replace(/-/g, "") };

test.each([
  [" 7kq2m - 9xw4t\n", game],
  ["Join me: HTTP://HOST:8080/G/7KQ2M9XW4T tonight", game],
  [" https://h/g/7kq2m9xw4t#seat=9e3g-4444 ", { ...game, ...short, kind: "seat" }],
  ["9e3g – 4444", short],
  ["https://h/settings#code=9E3G-4444 works once", short],
  ["https://h/install#player=P&code=9E3G-4444&language=nb", short],
  [KEY.toLowerCase().replace(/-/g, " "), key],
  [`Kamchatka\r\nhttp://10.0.0.2:8080/settings\r\nKlucz odzyskiwania: ${KEY}\r\n`, key],
  [`Kamchatkahttps://h/settingsRecovery key: ${KEY}`, key],
  ["Welcome! https://h/join#invite=kw75-20BN-42ZB", { kind: "invite", code: "KW7520BN42ZB" }],
  ["kw75 20bn 42zb", { kind: "invite", code: "KW7520BN42ZB" }],
  ["what?", { kind: "unknown", code: "WHAT" }],
])("%j is read", (typed, read) => {
  expect(readPasted(typed)).toEqual(read);
});
