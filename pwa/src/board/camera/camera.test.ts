import { afterEach, expect, test, vi } from "vitest";
import { world } from "../drawings.fixture";
import { pointsOf } from "../geometry";
import { Camera } from "./camera";
import { toScreen } from "./view";

vi.mock("../../platform/media", () => ({ reducedMotion: { value: true } }));
vi.stubGlobal("cancelAnimationFrame", () => {});

const UPRIGHT = { width: 390, height: 580, covered: 0, drawing: world };
const NOTE = 140;
let camera: Camera;
afterEach(() => camera.dispose());

function open(fit: "fill" | "world"): void {
  camera = new Camera(fit, () => {});
  camera.setFrame(UPRIGHT);
}

test.each(["fill", "world"] as const)("fitted to %s, a note hides no count", (fit) => {
  open(fit);
  camera.follow(pointsOf(world, ["eastern_australia"]), false);
  camera.cover(NOTE);
  const heights = world.territories.map(({ badge }) => toScreen(camera.view, UPRIGHT, badge)[1]);
  expect(Math.min(...heights)).toBeGreaterThan(NOTE + 12);
  expect(Math.max(...heights)).toBeLessThan(UPRIGHT.height - 12);
});

test("when the note goes the map holds still, and takes the room at the next step", () => {
  open("fill");
  const { scale } = camera.view;
  camera.cover(NOTE);
  const under = camera.view;
  camera.cover(0);
  camera.drag([0, 0]);
  expect(camera.view).toEqual(under);
  camera.follow(pointsOf(world, ["egypt"]), true);
  expect(camera.view).toMatchObject({ scale, y: expect.closeTo(0) });
});
