// Getting a player's attention by every means that this phone has, and saying which those are.

import { h, renew } from "../shared/dom.js";
import { chime, keepSpeakerReady } from "../shared/sound.js";
import { recall, remember } from "../shared/storage.js";
import { askToNotify, notify, permission, prepareToNotify } from "./notifications.js";

const KEPT_AS = "spadeboard-alerts-off";
const VIBRATION_MS = [400, 150, 400, 150, 400];
const SPEAKER_STARTS_MS = 300;
const TRIAL = { title: "Alerts are on", body: "This is how you will be called." };
const NOTIFICATIONS = {
  granted: "Notifications are on.",
  default: "Notifications need your permission.",
  denied: "Notifications are blocked in this browser’s settings.",
  unsupported: "This browser cannot show notifications.",
  insecure: "There are no notifications on the hall’s own network.",
};

const element = (id) => document.getElementById(id);

export class Alerts {
  #tag;
  #isOff = Boolean(recall(KEPT_AS));
  #hasSound = false;
  #hasSpeaker = false;

  /** `tag` tells this sign-up's notifications from those of another on the same phone. */
  constructor(tag) {
    this.#tag = tag;
    element("alerts-on").addEventListener("click", () => this.#try());
    element("alerts-off").addEventListener("click", () => this.#turn({ off: true }));
    this.#turn({ off: this.#isOff });
  }

  /** The news is `{title, body}`. */
  raise(news) {
    element("news").textContent = `${news.title}. ${news.body}`;
    if (this.#isOff) return;
    chime();
    navigator.vibrate?.(VIBRATION_MS);
    notify(news, this.#tag, VIBRATION_MS).catch(console.warn);
  }

  #turn({ off }) {
    this.#isOff = off;
    remember(KEPT_AS, off || null);
    if (!off) this.#prepare();
    this.#draw();
  }

  #prepare() {
    prepareToNotify().then(() => this.#draw());
    if (this.#hasSpeaker) return;
    this.#hasSpeaker = true;
    keepSpeakerReady((isReady) => {
      this.#hasSound = isReady;
      this.#draw();
    });
  }

  async #try() {
    this.#turn({ off: false });
    await askToNotify();
    this.#draw();
    setTimeout(() => this.raise(TRIAL), SPEAKER_STARTS_MS);
  }

  #draw() {
    const lines = [
      this.#hasSound ? "Sound is on. Turn the volume up." : "There is no sound until you tap this page.",
      navigator.vibrate ? "The phone vibrates, if it is set to." : "This browser cannot vibrate.",
      NOTIFICATIONS[permission()],
      "Keep this page open. A phone that is locked, or in another app, may stop it and give no alert.",
    ];
    renew(element("abilities"), this.#isOff ? h("p", null, "Alerts are off.") : h("ul", null, lines.map((line) => h("li", null, line))));
    const isAllOn = !this.#isOff && this.#hasSound && permission() !== "default";
    element("alerts-on").textContent = isAllOn ? "Try an alert" : "Turn on alerts";
    element("alerts-on").classList.toggle("primary", !isAllOn);
    element("alerts-off").hidden = this.#isOff || !this.#hasSound;
  }
}
