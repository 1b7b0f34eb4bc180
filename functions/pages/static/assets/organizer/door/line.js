// One sign-up on the door's list, with a button for each thing that is usually done to it.

import { h, named } from "../../shared/dom.js";
import { isEnded } from "../../shared/signup-words.js";
import { badge, button, spoken } from "../parts.js";
import { accept, changeAmount, showDetails } from "./dialogs.js";
import { inMoney, isAccepted, needsPartner, owes, partnerOf } from "./signups.js";
import { pairByHand } from "./singles.js";

/** All that a line shows, so that it need be drawn again only when this changes. */
export function factsOf(state, signup, all) {
  const isAlone = needsPartner(signup);
  return {
    signup,
    isAlone,
    mayPair: isAlone && state.inCharge && all.some((other) => other.id !== signup.id && needsPartner(other)),
    partner: partnerOf(signup, all)?.name,
    teamStatus: state.team(signup.team)?.status,
    currency: state.tournament.signup?.currency,
  };
}

/** `everyone()` gives the whole list as it is when a button is pressed. */
export function line(state, changes, facts, everyone) {
  const { signup, partner, mayPair } = facts;
  const { id, name, players, note, status, checked_in, paid_cents, due_cents, saving } = signup;
  const press = (job, label, onclick, more) =>
    button(label, onclick, { id: `${job}-${id}`, "aria-label": `${label}: ${name}`, disabled: saving.includes(job), ...more });
  const tap = (label, patch, words, more) => press(Object.keys(patch)[0], label, () => changes.tap(signup, patch, words), more);

  const arrival = checked_in
    ? tap("✓ Here", { checked_in: false }, "not here", { class: "done" })
    : tap("Check in", { checked_in: true }, "checked in", { class: "primary" });
  const payment = owes(signup)
    ? tap(`Take ${inMoney(state, owes(signup))}`, { paid_cents: due_cents }, `paid ${inMoney(state, due_cents)}`)
    : paid_cents > 0 && press("paid_cents", `✓ Paid ${inMoney(state, paid_cents)}`, () => changeAmount(state, changes, signup), { class: "done" });
  const admission = press("status", isEnded(signup) ? "Put back" : "Accept", () => accept(changes, signup), { class: status === "pending" && "primary" });

  const notes = [...players.filter((player) => !name.includes(player)), partner && `with ${partner}`, note].filter(Boolean);
  return h(
    "li",
    { "aria-label": name },
    h(
      "div",
      null,
      h("b", null, named(name)),
      " ",
      badges(state, facts),
      h("div", { class: "muted" }, notes.map((each, place) => [place > 0 && " · ", named(each)])),
    ),
    h(
      "div",
      { class: "taps" },
      isAccepted(signup) ? arrival : admission,
      status === "pending" && tap("Refuse", { status: "refused" }, "refused", { id: `refuse-${id}`, class: "danger" }),
      payment,
      mayPair && press("pair", "Pair", () => pairByHand(state, changes, signup, everyone()), { class: "minor" }),
      press("more", "More", () => showDetails(state, changes, signup, everyone()), { class: "minor" }),
    ),
  );
}

function badges(state, { signup, isAlone, teamStatus }) {
  const { status, place_in_line, paid_cents } = signup;
  return [
    status === "pending" && badge("To approve", "warn"),
    status === "waitlisted" && badge(`Waiting${place_in_line ? `, no. ${place_in_line}` : ""}`, "warn"),
    isEnded(signup) && badge(spoken(status), "bad"),
    isAlone && badge("Needs a partner", "warn"),
    isAccepted(signup) && ["withdrawn", "disqualified"].includes(teamStatus) && badge(spoken(teamStatus), "bad"),
    paid_cents > 0 && owes(signup) > 0 && badge(`${inMoney(state, paid_cents)} paid`),
  ];
}
