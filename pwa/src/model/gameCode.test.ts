import { expect, test } from "vitest";
import { readGameCode } from "./gameCode";

test.each([
  " 7kq2m-9xw4t\r\n",
  "7KQ2M – 9XW4T",
  "Come and play: http://192.168.1.20:8080/g/7KQ2M9XW4T/replay?move=3 tonight",
  "/g/7kq2m%209xw4t",
])("%j is the code 7KQ2M9XW4T", (typed) => {
  expect(readGameCode(typed)).toBe("7KQ2M9XW4T");
});
