// Quiet sounds, made here so that there is nothing to download, and vibration.
import { wantsSound, wantsVibration } from "./preferences.js";

/** Notes in hertz, the seconds that each lasts, and milliseconds of vibration and rest. */
const CUES = {
  move: { notes: [190], seconds: 0.05, vibration: [] },
  home: { notes: [660], seconds: 0.09, vibration: [8] },
  refused: { notes: [140, 120], seconds: 0.07, vibration: [30] },
  tick: { notes: [440], seconds: 0.08, vibration: [] },
  hurry: { notes: [880], seconds: 0.06, vibration: [15] },
  lead: { notes: [523, 784], seconds: 0.1, vibration: [20, 40, 20] },
  passed: { notes: [494, 330], seconds: 0.12, vibration: [70] },
  start: { notes: [440, 660], seconds: 0.12, vibration: [60] },
  call: { notes: [587, 784, 587], seconds: 0.14, vibration: [80, 60, 80] },
  win: { notes: [523, 659, 784, 1047], seconds: 0.14, vibration: [40, 40, 40, 40, 120] },
};
const VOLUME = 0.06;
/** @type {AudioContext | null} */
let audio = null;
let touched = false;

/** Browsers allow neither sound nor vibration before the first touch or key. */
export function allowSounds() {
  for (const type of ["pointerup", "keydown"])
    addEventListener(type, () => {
      touched = true;
      // Starting the sound card takes long enough to delay the card that was tapped.
      if (wantsSound() && audio?.state !== "running") setTimeout(wake, 50);
    });
}

function wake() {
  if (!window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => null);
}

/** @param {keyof typeof CUES} name */
export function cue(name) {
  const { notes, seconds, vibration } = CUES[name];
  if (touched && vibration.length && wantsVibration()) navigator.vibrate?.(vibration);
  if (!audio || !wantsSound()) return;
  for (const [index, frequency] of notes.entries()) {
    const at = audio.currentTime + index * seconds;
    const [tone, gain] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    gain.gain.setValueAtTime(VOLUME, at).exponentialRampToValueAtTime(0.001, at + 2 * seconds);
    tone.connect(gain).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 2 * seconds);
  }
}
