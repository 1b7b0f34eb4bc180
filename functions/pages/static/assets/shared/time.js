// The server's time. A tablet's own clock may be wrong, so only its passing is trusted.

import { attempt } from "./storage.js";

const KEPT_AS = "spadeboard-clock-offset";

let offset = Number(attempt(() => localStorage.getItem(KEPT_AS))) || 0;

export function setServerTime(headers, roundTripMs) {
  const stamped = Date.parse(headers.get("Server-Time"));
  if (Number.isNaN(stamped)) return;
  const measured = stamped + 1000 * Number(headers.get("Age")) + Math.min(roundTripMs / 2, 500) - Date.now();
  // A cached reply's age is in whole seconds, so small differences would only make the clock jitter.
  // In its first second it may have no age at all, and then seems only early.
  const mayBeCached = headers.has("Age") || (headers.has("X-Cache") && measured < offset);
  if (Math.abs(measured - offset) < (mayBeCached ? 1500 : 250)) return;
  offset = measured;
  attempt(() => localStorage.setItem(KEPT_AS, offset));
}

/** In milliseconds since 1970. */
export const serverNow = () => Date.now() + offset;

export const secondsUntil = (time) => Math.max(0, Math.ceil((Date.parse(time) - serverNow()) / 1000));

/** As the device writes it: "7:05 PM", or "19:05". */
export const timeOfDay = (time) => new Date(time).toLocaleTimeString([], { timeStyle: "short" });

/** "19:05", or "1:02:00". */
export function clockFace(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}
