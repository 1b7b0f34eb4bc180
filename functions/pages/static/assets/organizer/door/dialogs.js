// What takes more than a tap at the door: a walk-in, a place when there is none, an amount, and the rest of a sign-up.

import { h, named } from "../../shared/dom.js";
import { singlesFee } from "../../shared/money.js";
import { isEnded } from "../../shared/signup-words.js";
import { twoNamesIn } from "../../shared/two-names.js";
import { changed } from "../forms/edits.js";
import { amount, aside, text, tick } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { notice, showRefusal } from "../notices.js";
import { button, hint, row } from "../parts.js";
import { idsInRound } from "../seats.js";
import { showCode } from "../show-link.js";
import { inMoney, isAccepted, partnerOf, placesFor } from "./signups.js";
import { unpair } from "./singles.js";

const CONTACT = text("contact", "Phone or email", { empty: null });
const NOTE = text("note", "Note", { empty: null, hint: "Only officials see it." });
const paid = (more) => amount("paid_cents", "Paid so far", { empty: 0, ...more });

const nameFields = ({ isIndividual }, aboutSecond) =>
  isIndividual
    ? [text("first", "Name", { wide: true })]
    : [text("first", "Player 1"), text("second", "Player 2", { hint: aboutSecond }), text("name", "Team name", { wide: true })];

/** `sought` is what was typed in the search box, and not found. */
export function addWalkIn(state, changes, sought) {
  const fee = state.tournament.signup?.fee_cents ?? 0;
  const mayBeTwo = ({ first, second }) => !state.isIndividual && !second && twoNamesIn(first);
  const playersOf = (typed) => (typed.isTwo && mayBeTwo(typed)) || [typed.first, typed.second].filter(Boolean);
  const isWhole = (typed) => playersOf(typed).length > 1 || state.isIndividual;
  const feeFor = (typed) => (isWhole(typed) ? fee : singlesFee(fee));
  const isFull = (typed) => changes.placesLeft < placesFor({ single: !isWhole(typed) });
  const fees = state.isIndividual ? inMoney(state, fee) : `${inMoney(state, fee)} for a team, or ${inMoney(state, feeFor({}))} for a single`;
  const toMembers = { label: `Go to ${state.words.Many}`, act: () => (location.hash = state.address({ tab: "teams" })) };
  ask("Add a walk-in", {
    fields: [
      ...nameFields(state, "Blank for a single who needs a partner."),
      // A member's name, typed as a player's, would be a single whom the season does not know.
      ...(state.tournament.season && !state.isIndividual ? [aside(notice("For a team of this season, use “Add a member who came late”.", "", [toMembers]))] : []),
      tick("isTwo", "These are two players", { wide: true, hint: "Untick it if Player 1 is one person’s name.", when: (typed) => Boolean(mayBeTwo(typed)) }),
      CONTACT,
      tick("checked_in", "Checked in", { wide: true }),
      tick("hasPaid", "Paid in full", { wide: true, hint: `${fees}.`, when: () => fee > 0 }),
      tick("isLetIn", "Let them in, though every place is taken", { wide: true, hint: "Otherwise they join the waiting list.", when: isFull }),
    ],
    values: { first: sought, isTwo: true, checked_in: true },
    label: "Add the walk-in",
    submit(typed) {
      const { first, second, isTwo, hasPaid, isLetIn, ...rest } = typed;
      if (!first) throw new Error("Type the player's name.");
      const players = playersOf(typed);
      return state.send("POST", "/signups", { ...rest, players, paid_cents: hasPaid ? feeFor(typed) : 0, ...(isLetIn && { status: "accepted" }) });
    },
    then(added) {
      const undo = () => changes.send(added, { status: "cancelled", paid_cents: 0 }, "taken off the list");
      changes.say([named(added.name), isAccepted(added) ? ": added." : ": added to the waiting list."], undo);
    },
  });
}

/** One that is waiting already can only be meant to go in, and a team that has played has kept its place. */
export function accept(changes, signup) {
  const letIn = () => changes.tap(signup, { status: "accepted" }, "accepted");
  if (signup.status === "waitlisted" || signup.team != null || changes.placesLeft >= placesFor(signup)) return letIn();
  ask(["No place for ", named(signup.name)], {
    about: "Every place is taken. From the waiting list, they move up when one comes free.",
    label: "Add to the waiting list",
    beside: button("Let them in anyway", ({ target }) => (target.closest("dialog").close(), letIn())),
    submit: () => void changes.tap(signup, { status: "waitlisted" }, "on the waiting list"),
  });
}

export function changeAmount(state, changes, signup) {
  ask([named(signup.name), ": payment"], {
    fields: [paid({ wide: true, hint: `The fee is ${inMoney(state, signup.due_cents)}. After a refund, give what you have kept.` })],
    values: signup,
    label: "Save",
    submit: (patch) => changes.send(signup, patch, `paid ${inMoney(state, patch.paid_cents)}`),
  });
}

export function showDetails(state, changes, signup, all) {
  const action = (label, act, look) =>
    button(label, ({ target }) => (target.closest("dialog").close(), Promise.resolve(act()).catch(showRefusal)), { class: look });
  const setStatus = (status, words) => () => changes.tap(signup, { status }, words);
  const partner = partnerOf(signup, all);
  const hasPlayed = state.rounds.some((round) => round.started_at && idsInRound(round).includes(signup.team));
  const actions = row(
    !isEnded(signup) && action("Show their link", () => showCode(state, signup.name, signup.url)),
    !hasPlayed && [
      partner && state.inCharge && action("Unpair", () => unpair(state, changes, [signup, partner])),
      isAccepted(signup) && action("Move to the waiting list", setStatus("waitlisted", "on the waiting list")),
      !isEnded(signup) && action("Refuse", setStatus("refused", "refused"), "danger"),
    ],
    !isEnded(signup) && action(hasPlayed ? "Withdraw" : "Cancel their entry", hasPlayed ? () => withdraw(state, changes, signup) : setStatus("cancelled", "cancelled"), "danger"),
  );
  const [first, second] = state.isIndividual ? [signup.name] : signup.players;
  const before = { ...signup, first, second };
  ask(named(signup.name), {
    about: [partner && hint("Paired with ", named(partner.name), "."), actions, h("hr")],
    fields: [paid({ hint: `The fee is ${inMoney(state, signup.due_cents)}.` }), NOTE, CONTACT, ...nameFields(state)],
    values: before,
    label: "Save",
    cancel: "Close",
    submit(typed) {
      const { first, second, ...patch } = changed(before, typed);
      const players = [typed.first, typed.second].filter(Boolean);
      if (!players.length && before.first) throw new Error("Type the player's name.");
      if (typed.first !== before.first || typed.second !== before.second) patch.players = players;
      if ("name" in patch) patch.name ??= players.join(" & ");
      return Object.keys(patch).length > 0 && changes.send(signup, patch, "changed");
    },
  });
}

function withdraw(state, changes, signup) {
  ask(["Withdraw ", named(signup.name), "?"], {
    about: "They have been seated in a round, so their results stand. They play no more games.",
    label: `Withdraw the ${state.words.one}`,
    look: "danger",
    submit: () => changes.send(signup, { status: "cancelled" }, "withdrawn"),
  });
}
