// A chime for each call, for whoever has asked for one. A browser allows sound only after a tap, so it starts off.

import { calledBetween, plays } from "../shared/following/calls.js";
import { chime, keepSpeakerReady } from "../shared/sound.js";

export class Chime {
  #button = document.getElementById("chime");
  #isOn = false;
  #heard;

  constructor() {
    // Not sooner, since an iPhone's music may stop when a page takes its speaker.
    this.#button.addEventListener("click", () => keepSpeakerReady(() => {}), { once: true });
    this.#button.addEventListener("click", () => {
      this.#isOn = !this.#isOn;
      this.#button.setAttribute("aria-pressed", this.#isOn);
      // So that the volume can be set. The speaker takes a moment to start.
      if (this.#isOn) setTimeout(chime, 300);
    });
  }

  /** With a team, `mine`, only its own calls sound. */
  hear(queue, mine) {
    const isForUs = (game) => !mine || plays(mine)(game);
    if (this.#isOn && calledBetween(this.#heard, queue).some(isForUs)) chime();
    this.#heard = queue;
    this.#button.hidden = !queue;
  }
}
