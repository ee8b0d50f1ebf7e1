// The buzzer: a square wave at the pitch of the emulated one.

import { byId, settings } from "./dom.js";
import { tapText } from "./sheet.js";
import { choose, chosen } from "./storage.js";

const VOLUME = 0.05;
/** In seconds. A sudden edge would click. */
const FADE = 0.003;

/** @type {{tone: OscillatorNode, volume: GainNode} | undefined} */
let speaker;
let isOn = true;

/**
 * On a page with a box of its own, the switch is that box's setting. A live box has many pages, and
 * each follows the box until its own switch is used.
 */
export function buildSound() {
  byId("sound").addEventListener("click", (event) => {
    if (settings.role) {
      choose("sound", isOn ? "off" : "on");
      showSound(isOn);
    } else tapText(isOn ? ":sound off" : ":sound on");
    if (event.detail) byId("sound").blur();
  });
  // A browser lets a page make sound only once it has been touched.
  addEventListener("pointerup", openSpeaker);
  addEventListener("keyup", openSpeaker);
}

/** @param {boolean} isMuted The box's setting. */
export function showSound(isMuted) {
  const own = settings.role && chosen("sound");
  isOn = own ? own === "on" : !isMuted;
  byId("sound").ariaPressed = String(isOn);
}

function openSpeaker() {
  if (!speaker) {
    const audio = new AudioContext();
    const tone = new OscillatorNode(audio, { type: "square" });
    const volume = new GainNode(audio, { gain: 0 });
    tone.connect(volume).connect(audio.destination);
    tone.start();
    speaker = { tone, volume };
  }
  /** @type {AudioContext} */ (speaker.tone.context).resume();
}

/** @param {number | null} pitch */
export function sound(pitch) {
  if (!speaker) return;
  const now = speaker.tone.context.currentTime;
  if (pitch) speaker.tone.frequency.setValueAtTime(pitch, now);
  speaker.volume.gain.setTargetAtTime(pitch && isOn ? VOLUME : 0, now, FADE);
}
