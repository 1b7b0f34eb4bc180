// The warning and the buzzer, made on the spot.

let speaker;

/** A browser lets a page make a sound only once someone has touched it. */
export function wakeSpeaker() {
  if (!window.AudioContext) return;
  speaker ??= new AudioContext();
  if (speaker.state !== "running") speaker.resume();
}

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
  if (!speaker) return;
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
