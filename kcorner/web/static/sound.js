// The chime for a turn.

const NOTES = [659.25, 880]; // In Hz.
// These are in seconds.
const BETWEEN_NOTES = 0.13;
const RINGING = 0.5;

/** @type {AudioContext | null} */
let audio = null;

/** A browser allows sound only after a tap, so call this in one. */
export function wakeSound() {
  audio ??= new AudioContext();
  audio.resume();
}

export function chime() {
  const context = audio;
  if (context?.state !== "running") {
    return;
  }
  navigator.vibrate?.(60);
  NOTES.forEach((pitch, order) => {
    const start = context.currentTime + order * BETWEEN_NOTES;
    const note = new OscillatorNode(context, { frequency: pitch });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.16, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + RINGING);
    note.connect(volume).connect(context.destination);
    note.start(start);
    note.stop(start + RINGING);
  });
}
