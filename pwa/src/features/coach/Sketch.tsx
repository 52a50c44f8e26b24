/** Plans on the map. What was played is dark with round marks, and the coach's light with square ones. */
import type { Point } from "../../api/drawings/drawing";
import { badgesOf, distance, scaled } from "../../board/geometry";
import { legs, outline } from "../../board/layers/Arrows";
import { chipOf } from "../../board/layers/Badges";
import { CHIP_HEIGHT, chipScale, chipWidth, placeChips } from "../../board/layers/chips";
import {
  type Box,
  badgeBoxes,
  badgeRadius,
  boxAt,
  overlap,
  troopsText,
} from "../../board/layers/layout";
import type { Pieces, Scene } from "../../board/scene";
import { placedOn, type Side, type Stroke } from "./strokes";
import "./sketch.css";

const BOW = 0.14;
const NUMBER_SIZE = 15;
/** Where a number may stand: how far along its arrow, and how many pixels off its line. */
const BERTHS = [
  [0.45, 10],
  [0.45, -10],
  [0.45, 0],
  [0.3, 0],
  [0.5, 18],
  [0.5, -18],
] as const;

interface Props extends Pieces {
  strokes: readonly Stroke[];
  /** The others fade. */
  picked?: Stroke;
}

export function sketchOf(strokes: readonly Stroke[], picked?: Stroke): Scene["overlay"] {
  return (pieces) => (
    <>
      <Marches {...pieces} strokes={strokes} picked={picked} />
      <Labels {...pieces} strokes={strokes} picked={picked} />
    </>
  );
}

/** Each arrow in pixels. The two sides bow apart, so that both show on one border. */
function arrowsOf({ scene, scale, echo = false, strokes }: Props) {
  return strokes.flatMap((stroke) =>
    stroke.path.flatMap((source, index) =>
      legs(scene.drawing, source, stroke.path[index + 1] ?? "", echo).map(([start, end]) => {
        const [from, to] = [scaled(start, scale), scaled(end, scale)];
        const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
        const bend = stroke.side === "played" ? -1 : 1;
        return { stroke, from, angle, bend, length: distance(from, to), first: index === 0 };
      }),
    ),
  );
}

/** A row of dots with a small head, for troops that move without a fight. */
function dotted(length: number, radius: number, bow: number): string {
  const [start, tip] = [radius * 1.2, length - radius * 1.1];
  const lift = (x: number) => (2 * bow * (x - start) * (tip - x)) / Math.max(1, tip - start);
  const head = Math.min(8, radius * 0.7);
  let path = `M${tip} 0l${-head} ${-head * 0.65}v${head * 1.3}z`;
  for (let x = tip - head - 5; x > start; x -= 7.5) {
    path += `M${x - 2} ${lift(x)}a2 2 0 1 0 4 0a2 2 0 1 0-4 0z`;
  }
  return path;
}

function Marches(props: Props) {
  const radius = badgeRadius(props.scene.drawing, props.scale);
  const both = new Set(props.strokes.map(({ side }) => side)).size > 1;
  return (
    <g>
      {arrowsOf(props).map(({ stroke, from, angle, bend, length }, index) => {
        const shape = stroke.step.kind === "STEP_KIND_ATTACK" ? outline : dotted;
        const aside = both ? bend * radius * 0.3 : 0;
        return (
          <g
            key={index}
            data-side={stroke.side}
            opacity={props.picked && props.picked !== stroke ? 0.25 : 1}
            transform={`translate(${from}) rotate(${(angle * 180) / Math.PI}) translate(0 ${aside})`}
          >
            <path class="sketch-arrow" d={shape(length, radius, bend * BOW)} />
          </g>
        );
      })}
    </g>
  );
}

/** The troops that are placed, and the number of each arrow that has room for one. */
function Labels(props: Props) {
  const { scene, scale, picked } = props;
  const strokes = picked ? [picked] : props.strokes;
  const size = chipScale(scene.drawing, scale);
  // A chip of the game's own, for troops that are being placed or for odds, has the right of way.
  const chipsOn = (territory: string) =>
    (chipOf(scene, territory) ? [] : placedOn(strokes, territory)).map(([side, troops]) => ({
      side,
      text: `+${troopsText(troops)}`,
    }));
  const offsets = placeChips(scene.drawing, scale, (territory) =>
    chipsOn(territory)
      .map(({ text }) => text)
      .join(" "),
  );
  const taken: Box[] = badgeBoxes(scene.drawing, scale);
  const chips = badgesOf(scene.drawing).flatMap(({ key, territory, at }, index) => {
    const [[x, y], [dx, dy] = [0, 0]] = [scaled(at, scale), offsets[index]];
    return chipsOn(territory).map(({ side, text }, place, all) => {
      const width = chipWidth(text) * size;
      const centre: Point = [x + dx * size + (place - (all.length - 1) / 2) * width, y + dy * size];
      taken.push(boxAt(centre, [width, CHIP_HEIGHT * size]));
      return <Label key={`${key} ${side}`} side={side} at={centre} width={width} text={text} />;
    });
  });
  const numbers = arrowsOf({ ...props, strokes }).map(({ stroke, first, ...arrow }, index) => {
    const { from, angle, bend, length } = arrow;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const boxOf = (at: Point) => boxAt(at, [NUMBER_SIZE - 3, NUMBER_SIZE - 3]);
    const at = BERTHS.map(([along, off]): Point => {
      const [x, y] = [along * length, bend * (off + (BOW * length) / 3)];
      return [from[0] + x * cos - y * sin, from[1] + x * sin + y * cos];
    }).find((place) => !taken.some((box) => overlap(box, boxOf(place))));
    if (!at || !first) return null;
    taken.push(boxOf(at));
    return (
      <Label key={index} side={stroke.side} at={at} width={NUMBER_SIZE} text={stroke.number} />
    );
  });
  return (
    <g>
      {chips}
      {numbers}
    </g>
  );
}

interface LabelProps {
  side: Side;
  at: Point;
  width: number;
  text: string | number;
}

function Label({ side, at, width, text }: LabelProps) {
  return (
    <g class="sketch-label" data-side={side} transform={`translate(${at})`}>
      <rect
        x={-width / 2}
        y={-NUMBER_SIZE / 2}
        width={width}
        height={NUMBER_SIZE}
        rx={side === "played" ? NUMBER_SIZE / 2 : 1.5}
      />
      <text dy="0.36em">{text}</text>
    </g>
  );
}

/** A side's arrow, for a legend. */
export function Sample({ side }: { side: Side }) {
  return (
    <svg class="sketch-sample" viewBox="4 -9 26 18" aria-hidden="true">
      <path class="sketch-arrow" data-side={side} d={outline(39, 10, 0)} />
    </svg>
  );
}
