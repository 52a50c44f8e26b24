import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { nameOf } from "../i18n/names";
import { Camera, type Fit } from "./camera/camera";
import { attachControls, type Handlers } from "./camera/controls";
import { Edge } from "./edge/Edge";
import { pointsOf } from "./geometry";
import { Layers } from "./layers/Layers";
import { joined } from "./projection";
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
  /** No overview and no markers, while something else has their place. */
  bare?: boolean;
}

/** The map that it is handed, filling its positioned parent. It knows no rules. */
export function Board(props: BoardProps) {
  const { drawing, focus, covered = 0, start = "fill", still = false } = props;
  const surface = useRef<HTMLDivElement>(null);
  const stage = useRef<HTMLDivElement>(null);
  const camera: Camera = useMemo(() => new Camera(start, paint), []);
  const scale = camera.drawnScale.value;
  const stretch = camera.drawnStretch.value;
  const seam = camera.seam.value;
  const scene = camera.wraps.value ? { ...props, drawing: joined(drawing) } : props;
  const latest = useRef(scene);
  latest.current = scene;
  const drawn = useRef({ scale, stretch });
  drawn.current = { scale, stretch };

  function paint() {
    const { y, scale, stretch } = camera.view;
    const wider = scale / drawn.current.scale;
    const taller = (wider * stretch) / drawn.current.stretch;
    // Whole device pixels keep the lettering sharp.
    const snap = (length: number) => Math.round(length * devicePixelRatio) / devicePixelRatio;
    const transform = `translate(${snap(camera.left)}px, ${snap(y)}px) scale(${wider}, ${taller})`;
    stage.current?.style.setProperty("transform", transform);
  }

  useLayoutEffect(paint, [scale, stretch]);
  useLayoutEffect(() => camera.cover(covered), [covered]);
  useLayoutEffect(() => {
    const points = pointsOf(drawing, focus?.territories ?? []);
    if (focus?.enclose) camera.enclose(points);
    // Whoever has panned to a territory and chosen it wants to see its targets.
    else camera.follow(points, focus?.insist ?? !!props.selected);
  }, [focus?.territories.join(), focus?.enclose]);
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

  const size = {
    width: `${drawing.width * scale}px`,
    height: `${drawing.height * scale * stretch}px`,
  };
  return (
    <div class="board" data-still={still || undefined}>
      <div
        ref={surface}
        class="board-surface"
        role="img"
        aria-label={t(still ? "map" : "mapWithKeys", { name: nameOf(drawing) })}
        tabIndex={still ? undefined : 0}
      >
        {scale > 0 && (
          <div ref={stage} class="board-stage" style={{ ...size, "--scale": scale }}>
            <Layers scene={scene} scale={scale} stretch={stretch} />
            {seam !== 0 && (
              <div class="board-echo" style={{ left: `${seam * 100}%` }}>
                <Layers scene={scene} scale={scale} stretch={stretch} echo />
              </div>
            )}
          </div>
        )}
      </div>
      {!still && !props.bare && <Edge scene={scene} camera={camera} />}
    </div>
  );
}
