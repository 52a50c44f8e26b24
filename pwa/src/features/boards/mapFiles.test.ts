import { expect, test } from "vitest";
import { asOneFile, holdMap } from "./mapFiles";
import { namesIn, zipped } from "./zip";

const file = (name: string, text = "") => new File([text], name);
const zip = (...names: string[]) =>
  new File([zipped(Object.fromEntries(names.map((name) => [name, new Uint8Array(1)])))], "a.zip");

test.each([
  ["a .map file, in any case", [file("ALPS.MAP")], true],
  ["one that a browser has renamed", [file("alps.txt", "; Alps\r\n[Continents]\r\n")], true],
  ["one among its pictures", [file("alps.png"), file("alps.map")], true],
  ["a zip with one in a folder", [zip("alps/alps.gif", "alps/alps.map")], true],
  ["a game file that names a section", [file("game.json", '{"name": "[countries]"}')], false],
  ["a zipped game file", [zip("game.json")], false],
  ["a damaged zip", [file("a.zip", "PK\u0003\u0004 and no more")], false],
])("home tells a map from a game file: %s", async (_, files, isMap) => {
  expect(await holdMap(files)).toBe(isMap);
});

test("one file is sent as it is, and several as a zip", async () => {
  const map = file("Åsen.map", "[countries]");
  expect(await asOneFile([map], 100)).toBe(map);
  const sent = await asOneFile([map, file("Åsen.gif")], 100);
  expect(namesIn(new Uint8Array(await sent.arrayBuffer()))).toEqual(["Åsen.map", "Åsen.gif"]);
});

test("files past the server's limit are refused before they are read", async () => {
  const sending = asOneFile([file("a.map", "12345"), file("a.gif", "678901")], 10);
  await expect(sending).rejects.toMatchObject({ reason: "TOO_LARGE", metadata: { limit: 10 } });
});
