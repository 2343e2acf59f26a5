// Chimes, synthesised with Web Audio.

/** In semitones above middle C. A miss is soft and rises, so that it asks rather than scolds. */
const TUNES = { right: [12, 19], miss: [2, 4], finished: [0, 4, 7, 12, 7, 12, 16] };
const MIDDLE_C = 261.63;
const BEAT = 0.12;

/** @type {AudioContext | undefined} */
let audio;

/**
 * Call this on a key press. Tablets start audio only during a user gesture, and a chime comes later, with the reply.
 */
export function wakeSound() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

/** @param {keyof typeof TUNES} tune */
export function chime(tune) {
  if (!audio) return;
  for (const [beat, note] of TUNES[tune].entries()) {
    const start = audio.currentTime + beat * BEAT;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: MIDDLE_C * 2 ** (note / 12) });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.18, start + 0.015);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  }
}
