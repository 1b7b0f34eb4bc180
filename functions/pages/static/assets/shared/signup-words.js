// What a player is told of the event, and of where their sign-up stands.

import { h, named } from "./dom.js";

export const dayAndTime = (time) =>
  new Date(time).toLocaleString([], { weekday: "long", month: "long", day: "numeric", hour: "numeric", minute: "2-digit" });

/** A paragraph for each of when and where that the organizer has given. */
export const whenAndWhere = ({ info }) => [
  info?.starts_at && h("p", null, dayAndTime(info.starts_at)),
  info?.place && h("p", null, named(info.place)),
];

export const offersSignup = ({ signup }) => Boolean(signup?.has_form);

export const isEnded = ({ status }) => status === "cancelled" || status === "refused";

/** `[heading, explanation]`. */
export function statusWords({ status, place_in_line, single, team, checked_in }) {
  if (status === "pending") return ["Waiting for approval", "The organizer looks at each sign-up before it takes a place."];
  if (status === "waitlisted") return ["On the waiting list", `You are number ${place_in_line} in line, and move up when a place comes free.`];
  if (status === "cancelled") return ["Cancelled", "To come back, sign up again or see the organizer."];
  if (status === "refused") return ["Not accepted", "The organizer has not accepted this sign-up."];
  const needsPartner = single && !team;
  return [checked_in ? "You are checked in" : "You are in", needsPartner && "Waiting for a partner: the organizer pairs those who come alone."];
}
