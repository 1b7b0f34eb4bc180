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

export const hasPassed = (time) => Date.parse(time) <= serverNow();
export const minutesSince = (time) => Math.floor((serverNow() - Date.parse(time)) / 60_000);

/** "2027-03-06T20:00:00-05:00". The server keeps the offset, so that a rule sheet can print the hall's own time. */
export function inLocalTime(time) {
  const ahead = -new Date(time).getTimezoneOffset();
  const local = new Date(new Date(time).getTime() + ahead * 60_000).toISOString().slice(0, 19);
  const offset = new Date(Math.abs(ahead) * 60_000).toISOString().slice(11, 16);
  return `${local}${ahead < 0 ? "-" : "+"}${offset}`;
}
