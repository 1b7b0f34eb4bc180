// When one team plays, where games are called to tables as they come free.

import { h, named } from "../dom.js";
import { seatOf } from "../seats.js";
import { timeOfDay } from "../time.js";
import { minutesUntil } from "./calls.js";

const WHILE_NOT_CALLING = { not_started: "When play starts", paused: "After the pause" };

/** The lines for a team's `{entry, place}` in the queue. */
export function likelyTurn({ entry, place }, id, { state }) {
  const { partner, opponent } = entry.ns ? seatOf(entry, id) : {};
  const [when, detail] = estimate(entry, id, partner, state);
  return [
    h("strong", null, when),
    opponent && h("p", null, partner ? ["With ", named(partner.name), ", against "] : "Against ", named(opponent.name)),
    h("p", null, `Number ${place} in the queue. `, detail),
  ];
}

function estimate({ held, absent = [], expected_at }, id, partner, state) {
  if (held) return ["On hold", "The organizer is holding this game back."];
  if (absent.includes(id)) return ["On hold", "Tell the organizer that you are here."];
  if (absent.length) return ["On hold", absent.includes(partner?.id) ? "Your partner is not here." : "Your opponents are not here."];
  const minutes = state === "calling" ? minutesUntil(expected_at) : null;
  if (minutes === null) return [WHILE_NOT_CALLING[state] ?? "Waiting for a table"];
  if (minutes === 0) return ["Any moment now", "Stay close."];
  const when = minutes < 60 ? `In about ${minutes} minutes` : `At about ${timeOfDay(expected_at)}`;
  return [when, "It may be sooner, so stay near."];
}
