// What someone wants to know before signing up: the fee, the places left, the prizes and the rules.

import { h, named } from "../shared/dom.js";
import { entrantWords, isIndividual } from "../shared/entrants.js";
import { money } from "../shared/money.js";
import { dayAndTime } from "../shared/signup-words.js";

export function termsOf(tournament, form) {
  if (!form.open) return h("div", null, h("strong", null, "Sign-up is closed"), h("p", null, "To ask for a place, see the organizer."));
  const { closes_at, approve } = tournament.signup ?? {};
  return h("div", null,
    h("strong", null, placesLeft(tournament, form)),
    h("p", null, fee(tournament)),
    closes_at && h("p", null, `Sign-up closes ${dayAndTime(closes_at)}.`),
    approve && h("p", null, "The organizer approves each sign-up."),
  );
}

function placesLeft(tournament, { places_left, waiting }) {
  if (places_left === null) return "Sign-up is open";
  if (places_left === 0) return `Full${waiting ? `, with ${waiting} on the waiting list` : ""}`;
  if (places_left < 1) return "Room for one single player";
  const { one, many } = entrantWords(tournament);
  const whole = Math.floor(places_left);
  return `Room for ${whole} more ${whole === 1 ? one : many}${whole < places_left ? " and a single player" : ""}`;
}

function fee(tournament) {
  const { fee_cents, currency } = tournament.signup ?? {};
  if (!fee_cents) return "There is no fee.";
  const each = isIndividual(tournament) ? "a player" : "a team, or half for a single player";
  return `${money(fee_cents, currency)} ${each}. Nothing is paid on this form.`;
}

export function aboutOf({ info }) {
  const part = (heading, text) => text && h("section", { class: "card" }, h("h2", null, heading), h("p", null, named(text)));
  return h("div", { class: "stack" }, part("About", info?.about), part("Prizes", info?.prizes));
}
