// Countdowns, which tick between redraws, and times of day.

import { h } from "../shared/dom.js";
import { clockFace, secondsUntil, serverNow } from "../shared/time.js";

/** The big one. While it is paused it has no end, and shows `seconds`. */
export const bigClock = (ends, seconds) =>
  h("div", { class: "clock", role: "timer", "data-ends": ends }, seconds != null && clockFace(seconds));

export const countdown = (ends) => h("span", { "data-ends": ends }, clockFace(secondsUntil(ends)));

export function tickClocks() {
  for (const clock of document.querySelectorAll("[data-ends]")) {
    const face = clockFace(secondsUntil(clock.dataset.ends));
    if (clock.textContent !== face) clock.textContent = face;
  }
}

export const timeOfDay = (time) => new Date(time).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
export const hasPassed = (time) => Date.parse(time) <= serverNow();
export const minutesSince = (time) => Math.floor((serverNow() - Date.parse(time)) / 60_000);
