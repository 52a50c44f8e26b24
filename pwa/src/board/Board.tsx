import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Drawing, Point } from "../api/drawings/drawing";
import { IconButton } from "../design/Button";
import { Camera, type Fit } from "./camera/camera";
import { attachControls, type Handlers } from "./camera/controls";
import { regionOf } from "./geometry";
import { Arrows } from "./layers/Arrows";
import { Badges, Chips } from "./layers/Badges";
import { ContinentNames, TerritoryNames } from "./layers/Lettering";
import { FIGURES_SCALE } from "./layers/layout";
import { Sea } from "./layers/Sea";
import { TerritoryShapes } from "./layers/TerritoryShapes";
import { Troops } from "./layers/Troops";
import type { Scene } from "./scene";
import type { Focus } from "./staging";
import { t } from "./text";
import "./board.css";

export interface BoardProps extends Scene, Handlers {
  /** The camera follows when the list changes, unless the user has just moved it. */
  focus?: Focus;
  /** Pixels along the top that something else covers. */
  covered?: number;
  start?: Fit;
  /** A picture only: no gestures and no button. */
  still?: boolean;
}

/** A territory across the edge of the map is looked for at its gate, next to the first one. */
function pointsOf(drawing: Drawing, territories: readonly string[]): Point[] {
  return territories.flatMap((id) => {
    const gate = drawing.gates.find(({ from, to }) => from === territories[0] && to === id);
    const at = gate?.curve[2] ?? regionOf(drawing, id)?.badge;
    return at ? [at] : [];
  });
}

/** The map that it is handed, filling its positioned parent. It knows no rules. */
export function Board(props: BoardProps) {
  const { drawing, focus, covered = 0, start = "fill", still = false } = props;
  const surface = useRef<HTMLDivElement>(null);
  const stage = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;

  const camera: Camera = useMemo(() => new Camera(start, paint), []);
  const scale = camera.drawnScale.value;
  const drawn = useRef(scale);
  drawn.current = scale;

  function paint() {
    const { x, y, scale } = camera.view;
    // Whole device pixels keep the lettering sharp.
    const snap = (length: number) => Math.round(length * devicePixelRatio) / devicePixelRatio;
    const transform = `translate(${snap(x)}px, ${snap(y)}px) scale(${scale / drawn.current})`;
    stage.current?.style.setProperty("transform", transform);
  }

  useLayoutEffect(paint, [scale]);
  useLayoutEffect(() => camera.cover(covered), [covered]);
  useLayoutEffect(() => {
    camera.follow(pointsOf(drawing, focus?.territories ?? []), focus?.insist ?? false);
  }, [focus?.territories.join()]);
  useLayoutEffect(() => {
    const element = surface.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      const { clientWidth: width, clientHeight: height } = element;
      const { covered = 0 } = latest.current;
      if (width > 0 && height > 0) camera.setFrame({ width, height, covered, drawing });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [drawing]);
  useLayoutEffect(() => {
    if (still || !surface.current) return;
    return attachControls(surface.current, camera, () => latest.current);
  }, [still]);
  useEffect(() => () => camera.dispose(), []);

  // The same element each time, which Preact therefore never renders again.
  const sea = useMemo(() => <Sea drawing={drawing} />, [drawing]);
  const size = { width: `${drawing.width * scale}px`, height: `${drawing.height * scale}px` };
  const showsWorld = camera.showsWorld.value;
  return (
    <div class="board" data-still={still || undefined}>
      <div
        ref={surface}
        class="board-surface"
        role="img"
        aria-label={t(still ? "map" : "mapWithKeys")}
        tabIndex={still ? undefined : 0}
      >
        {scale > 0 && (
          <div ref={stage} class="board-stage" style={{ ...size, "--scale": scale }}>
            {sea}
            <TerritoryShapes scene={props} />
            <svg class="board-pieces" aria-hidden="true">
              <ContinentNames scene={props} scale={scale} />
              {scale >= FIGURES_SCALE && <Troops scene={props} scale={scale} />}
              <Arrows scene={props} scale={scale} />
              <TerritoryNames scene={props} scale={scale} />
              <Badges scene={props} scale={scale} />
              <Chips scene={props} scale={scale} />
            </svg>
          </div>
        )}
      </div>
      {!still && (camera.canFill.value || !showsWorld) && (
        <div class="board-zoom">
          <IconButton
            icon={showsWorld ? "target" : "globe"}
            label={t(showsWorld ? "closer" : "wholeWorld")}
            onClick={() => camera.toggleWorld()}
          />
        </div>
      )}
    </div>
  );
}
