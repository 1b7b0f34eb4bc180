// The chime and the buzzer, made on the spot.

import { onWake } from "./waking.js";

let speaker;
let hasSlept = false;

/** A page may make a sound only once someone has touched it. `report` is told whether it now can. */
export function keepSpeakerReady(report) {
  if (!window.AudioContext) return;
  const tell = () => report(isReady());

  function onTouch() {
    if (isReady() && !hasSlept) return;
    // An iPhone in silent mode mutes any other type.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    // After a lock or a call, an iPhone's may never resume, or say that it runs and stay silent.
    speaker?.close().catch(console.warn);
    [speaker, hasSlept] = [new AudioContext(), false];
    speaker.addEventListener("statechange", tell);
    resume();
  }

  for (const touch of ["click", "keydown"]) addEventListener(touch, onTouch);
  onWake(() => {
    hasSlept = true;
    resume();
  });
  tell();
}

const isReady = () => speaker?.state === "running";
const resume = () => speaker?.resume().catch(console.warn);

export function chime() {
  tone("sine", 880, 0, 0.35);
  tone("sine", 660, 0.35, 0.6);
}

export function buzz() {
  // Two pitches this close beat against each other, which makes the rasp.
  tone("sawtooth", 220, 0, 1.6);
  tone("sawtooth", 233, 0, 1.6);
  navigator.vibrate?.(speaker ? 800 : 0);
}

function tone(type, frequency, delay, seconds) {
  // A stopped speaker would keep the tone, and play it at some later time.
  if (!isReady()) return;
  const [wave, volume] = [
    new OscillatorNode(speaker, { type, frequency }),
    new GainNode(speaker, { gain: 0.35 }),
  ];
  const [start, end] = [speaker.currentTime + delay, speaker.currentTime + delay + seconds];
  volume.gain.setTargetAtTime(0, end - 0.15, 0.04);
  wave.connect(volume).connect(speaker.destination);
  wave.start(start);
  wave.stop(end);
}
