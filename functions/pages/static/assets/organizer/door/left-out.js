// Who has signed up, but would not play if round 1 started now.

import { h } from "../../shared/dom.js";
import { notice } from "../notices.js";
import { namesOf } from "../parts.js";
import { isAccepted, needsPartner } from "./signups.js";

const MOST_NAMED = 4;

export function leftOutNotice(state) {
  const { signup: terms, current_round } = state.tournament;
  if (!terms || current_round || !state.door) return null;
  const { signups } = state.door;
  const isAway = ({ checked_in, team }) => !checked_in && (terms.check_in_open || state.team(team)?.status === "absent");
  const awaited = new Set(signups.filter(isAway).map(({ team }) => team));
  const reasons = Object.entries({
    "Not checked in": (signup) => isAccepted(signup) && isAway(signup),
    "Partner not here": (signup) => signup.team != null && awaited.has(signup.team) && !isAway(signup),
    "No partner": (signup) => needsPartner(signup) && !isAway(signup),
    "Not yet approved": ({ status }) => status === "pending",
    "On the waiting list": ({ status }) => status === "waitlisted",
  })
    .map(([reason, holds]) => [reason, signups.filter(holds)])
    .filter(([, who]) => who.length > 0);
  const said = ([reason, who]) =>
    h("span", null, ` ${reason}: `, namesOf(who.slice(0, MOST_NAMED)), who.length > MOST_NAMED && ` and ${who.length - MOST_NAMED} more`, ".");
  return reasons.length > 0 && notice(["Left out as things stand.", reasons.map(said)], "left-out");
}
