// Short tones, made in the browser.

import { preferences } from "./preferences.js";

/** Each sound's notes in hertz. */
const TUNES = {
  pick: [620],
  tick: [440],
  start: [660, 880],
  set: [523, 659, 880],
  theirs: [392, 494],
  wrong: [196, 147],
  late: [466, 415],
  call: [784, 784],
  joined: [587, 740],
  notice: [784, 988, 784, 988],
  end: [523, 659, 784, 1047],
  won: [523, 659, 784, 1047, 784, 1047, 1319],
  over: [587, 494, 523],
};
const NOTE_SECONDS = 0.075;
const USUAL_VOLUME = 70;

/** @type {AudioContext | undefined} */
let context;

/** Settles once the browser allows sound, which may be never. */
export async function wakeSound() {
  if (!preferences.sound) return;
  context ??= new AudioContext();
  if (context.state !== "running") await context.resume().catch(() => {});
}

// Browsers allow sound only from a gesture on. A touch counts when the finger lifts.
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wakeSound);

/** Milliseconds of buzz and rest, for the player's own claim. */
const BUZZES = { set: [15, 50, 30], late: [10], wrong: [130] };

/** @param {keyof typeof BUZZES} name Muting stills it too. */
export const vibrate = (name) => preferences.sound && navigator.vibrate?.(BUZZES[name]);

/** @param {keyof typeof TUNES} name */
export function play(name) {
  // Squared, so that the slider's steps sound even.
  const loudness = (preferences.volume / USUAL_VOLUME) ** 2;
  if (!preferences.sound || !loudness || context?.state !== "running") return;
  for (const [index, frequency] of TUNES[name].entries()) {
    const at = context.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(context, { frequency, type: "triangle" });
    const volume = new GainNode(context, { gain: 0 });
    const length = name === "pick" ? 0.06 : 0.22;
    volume.gain.setValueAtTime(0, at);
    volume.gain.linearRampToValueAtTime((name === "pick" ? 0.05 : 0.12) * loudness, at + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.001 * loudness, at + length);
    tone.connect(volume).connect(context.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}
