// What the door's list says of a sign-up, and the groups that it can be narrowed to.

import { money } from "../../shared/money.js";
import { isEnded } from "../../shared/signup-words.js";

export const pathOf = ({ id }) => `/signups/${encodeURIComponent(id)}`;
export const inMoney = (state, cents) => money(cents, state.tournament.signup?.currency);

export const isAccepted = ({ status }) => status === "accepted";
export const owes = (signup) => (isAccepted(signup) ? Math.max(0, signup.due_cents - signup.paid_cents) : 0);
export const placesFor = ({ single }) => (single ? 0.5 : 1);
export const needsPartner = (signup) => isAccepted(signup) && signup.single && signup.team == null;

export const partnerOf = (signup, all) =>
  signup.team != null && all.find((other) => other.team === signup.team && other.id !== signup.id && isAccepted(other));

const byName = (one, other) => one.name.localeCompare(other.name);
const asTheyCame = () => 0;

/** Each has its `label`, who it `holds`, and their `order`. */
export const GROUPS = [
  { label: "Everyone", holds: (signup) => !isEnded(signup) },
  { label: "To come", holds: (signup) => isAccepted(signup) && !signup.checked_in },
  { label: "To pay", holds: (signup) => owes(signup) > 0 },
  { label: "To approve", holds: ({ status }) => status === "pending", order: asTheyCame },
  { label: "Singles", holds: needsPartner },
  { label: "Waiting list", holds: ({ status }) => status === "waitlisted", order: asTheyCame },
  { label: "Not coming", holds: isEnded },
].map((group) => ({ order: byName, ...group }));
