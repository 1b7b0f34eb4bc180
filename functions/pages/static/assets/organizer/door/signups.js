// What the door's list says of a sign-up, and the groups that it can be narrowed to.

import { money } from "../../shared/money.js";

export const pathOf = ({ id }) => `/signups/${encodeURIComponent(id)}`;
export const inMoney = (state, cents) => money(cents, state.tournament.signup?.currency);

export const isAccepted = ({ status }) => status === "accepted";
export const hasLeft = ({ status }) => ["cancelled", "refused"].includes(status);
export const owes = (signup) => (isAccepted(signup) ? Math.max(0, signup.due_cents - signup.paid_cents) : 0);
export const isSingle = (state, signup) => !state.isIndividual && signup.source !== "roster" && signup.players.length === 1;
export const needsPartner = (state, signup) => isAccepted(signup) && isSingle(state, signup) && signup.team == null;

export const partnerOf = (signup, all) =>
  signup.team != null && all.find((other) => other.team === signup.team && other.id !== signup.id && isAccepted(other));

const byName = (one, other) => one.name.localeCompare(other.name);

/** Each has its `label`, who it `holds`, and their `order`. */
export const groupsOf = (state) =>
  [
    { label: "Everyone", holds: (signup) => !hasLeft(signup) },
    { label: "To come", holds: (signup) => isAccepted(signup) && !signup.checked_in },
    { label: "To pay", holds: (signup) => owes(signup) > 0 },
    { label: "To approve", holds: ({ status }) => status === "pending", order: (one, other) => one.signed_up_at.localeCompare(other.signed_up_at) },
    { label: "Singles", holds: (signup) => needsPartner(state, signup) },
    { label: "Waiting list", holds: ({ status }) => status === "waitlisted", order: (one, other) => one.place_in_line - other.place_in_line },
    { label: "Not coming", holds: hasLeft },
  ].map((group) => ({ order: byName, ...group }));
