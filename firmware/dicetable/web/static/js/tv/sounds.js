// The show's sounds, made in the page from tones and noise.

import { recall, remember } from "../common/memory.js";

/** @type {AudioContext | null} */
let audio = null;
const VOLUME = 0.22;

/** @param {AudioContext} context @param {number} at @param {number} seconds @param {number} loud */
function fading(context, at, seconds, loud) {
  const gain = context.createGain();
  gain.gain.setValueAtTime(VOLUME * loud, context.currentTime + at);
  gain.gain.exponentialRampToValueAtTime(0.001, context.currentTime + at + seconds);
  gain.connect(context.destination);
  return gain;
}

/**
 * @param {number} note In semitones above middle C.
 * @param {number} at Seconds from now.
 * @param {number} seconds
 * @param {OscillatorType} [wave]
 */
function tone(note, at, seconds, wave = "triangle", loud = 1) {
  if (!audio) return;
  const source = audio.createOscillator();
  source.type = wave;
  source.frequency.value = 261.63 * 2 ** (note / 12);
  source.connect(fading(audio, at, seconds, loud));
  source.start(audio.currentTime + at);
  source.stop(audio.currentTime + at + seconds);
}

/** A knock, as of a die or a chip. @param {number} hertz @param {number} at */
function knock(hertz, at, loud = 3) {
  if (!audio) return;
  const [source, band] = [audio.createBufferSource(), audio.createBiquadFilter()];
  source.buffer = audio.createBuffer(1, audio.sampleRate / 20, audio.sampleRate);
  const samples = source.buffer.getChannelData(0);
  samples.set(samples.map(() => Math.random() * 2 - 1));
  band.type = "bandpass";
  band.frequency.value = hertz;
  band.Q.value = 5;
  source.connect(band).connect(fading(audio, at, 0.05, loud));
  source.start(audio.currentTime + at);
}

/** @param {number[]} notes @param {number} at @param {number} apart @param {number} seconds */
function run(notes, at, apart, seconds) {
  for (const [n, note] of notes.entries()) tone(note, at + n * apart, seconds);
}

const SOUNDS = {
  dice() {
    for (const at of [0, 0.05, 0.12, 0.17, 0.27, 0.33]) knock(1100 + Math.random() * 1200, at);
  },
  chips() {
    for (const at of [0.8, 0.87, 0.96]) knock(4200 + Math.random() * 900, at, 4);
  },
  back: () => run([7, 12, 16, 19], 1, 0.07, 0.3),
  lead: () => run([12, 19], 1, 0.12, 0.4),
  out: () => run([4, 0, -5], 1, 0.14, 0.35),
  undo: () => run([9, 4], 0, 0.1, 0.2),
  bid: () => run([0, 7], 0, 0.08, 0.2),
  call: () => run([-12, -11, -12], 0, 0.16, 0.5),
  suspense() {
    for (const at of [1.3, 1.52, 2.2, 2.42]) tone(-22, at, 0.22, "sine", 3);
  },
  win() {
    run([-5, 0, 4, 7], 0, 0.13, 0.25);
    for (const note of [-12, 0, 4, 7, 12, 16]) tone(note, 0.56, 1.8, "sawtooth", 0.22);
  },
  tick: () => knock(3000, 0),
  award: () => run([12, 16, 19, 24], 0, 0.05, 0.6),
  welcome: () => run([7, 12], 0, 0.09, 0.35),
};

export const sounds = {
  isWanted: () => !recall("tv-muted"),

  /** A browser stays silent until somebody has pressed something on the page. */
  isOn: () => sounds.isWanted() && audio !== null && audio.state === "running",

  async wake() {
    if (!sounds.isWanted()) return;
    audio = audio || new AudioContext();
    await audio.resume();
  },

  /** @param {boolean} on */
  setWanted(on) {
    remember("tv-muted", on ? null : "yes");
    return sounds.wake();
  },

  /** @param {keyof typeof SOUNDS} name */
  play(name) {
    if (sounds.isOn()) SOUNDS[name]();
  },
};
