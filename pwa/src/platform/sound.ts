/** Quiet sounds, synthesised so that there is nothing to download. */
import { sound, vibration } from "./preferences";

/** A note's pitch in hertz, when it starts and how long it rings, in seconds. */
type Note = readonly [hertz: number, start: number, length: number];

const TUNES = {
  tap: [[520, 0, 0.05]],
  refusal: [[150, 0, 0.12]],
  dice: [
    [900, 0, 0.025],
    [620, 0.045, 0.025],
    [1100, 0.08, 0.02],
    [740, 0.13, 0.03],
  ],
  conquest: [
    [392, 0, 0.14],
    [587, 0.09, 0.3],
  ],
  triumph: [
    [392, 0, 0.14],
    [523, 0.09, 0.14],
    [784, 0.18, 0.5],
  ],
  loss: [
    [294, 0, 0.16],
    [220, 0.11, 0.3],
  ],
  card: [
    [784, 0, 0.08],
    [1047, 0.06, 0.16],
  ],
  chat: [[880, 0, 0.14]],
  hurry: [
    [784, 0, 0.08],
    [784, 0.18, 0.08],
    [784, 0.36, 0.08],
  ],
  turn: [
    [659, 0, 0.5],
    [988, 0.14, 0.8],
  ],
  victory: [
    [392, 0, 0.25],
    [523, 0.15, 0.25],
    [659, 0.3, 0.25],
    [784, 0.45, 1.1],
  ],
  end: [
    [392, 0, 0.4],
    [330, 0.25, 0.4],
    [262, 0.5, 0.9],
  ],
} satisfies Record<string, readonly Note[]>;

export type Tune = keyof typeof TUNES;

/** Milliseconds of vibration, and of the pauses between. */
const BUZZES: Partial<Record<Tune, number[]>> = {
  dice: [15],
  conquest: [20, 40, 45],
  triumph: [30, 40, 30, 40, 110],
  loss: [90],
  turn: [60],
};

const VOLUME = 0.07;
/** Well within the second for which Safari lets a timer count as part of a tap. */
const FIRST_SOUND_DELAY_MS = 120;

let audio: AudioContext | undefined;

export function chime(tune: Tune): void {
  // Browsers keep a page silent until it has been touched, and warn about every attempt.
  if (globalThis.navigator?.userActivation?.hasBeenActive === false) return;
  const buzz = vibration.peek() && BUZZES[tune];
  if (buzz) globalThis.navigator?.vibrate?.(buzz);
  if (!sound.peek() || typeof AudioContext === "undefined") return;
  if (audio) {
    play(audio, tune);
    return;
  }
  // Opening the sound device takes longer than all the rest of a tap, so the tap is painted first.
  setTimeout(() => {
    audio ??= new AudioContext();
    play(audio, tune);
  }, FIRST_SOUND_DELAY_MS);
}

function play(audio: AudioContext, tune: Tune): void {
  if (audio.state !== "running") audio.resume().catch(() => undefined);
  for (const [hertz, start, length] of TUNES[tune]) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, at);
    envelope.gain.linearRampToValueAtTime(VOLUME, at + 0.005);
    envelope.gain.exponentialRampToValueAtTime(0.0001, at + length);
    tone.connect(envelope).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}
