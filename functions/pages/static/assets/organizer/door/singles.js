// Making teams of those who came alone.

import { named } from "../../shared/dom.js";
import { choice } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { notice } from "../notices.js";
import { count, namesOf } from "../parts.js";
import { needsPartner } from "./signups.js";

const both = ([one, other]) => [named(one.name), " and ", named(other.name)];

/** Pairing is undone by deleting the teams that it made. */
async function pair(state, changes, singles, body) {
  const { signups } = await state.send("POST", "/signups/pairs", body);
  const paired = signups.filter(({ id, team }) => team != null && singles.some((single) => single.id === id));
  const teams = [...new Set(paired.map(({ team }) => team))];
  const undo = async () => {
    for (const team of teams.filter((id) => state.team(id))) await state.send("DELETE", `/teams/${team}`);
    changes.say("The pairing is undone.");
  };
  changes.say(teams.length === 1 ? [both(paired), " are a team."] : `${count(teams.length, "team")} made by lot.`, undo);
}

export async function unpair(state, changes, partners) {
  await state.send("DELETE", `/teams/${partners[0].team}`);
  changes.say([both(partners), " are singles again."], () => pair(state, changes, partners, { pairs: [partners.map(({ id }) => id)] }));
}

export function pairByHand(state, changes, single, all) {
  const others = all.filter((other) => needsPartner(other) && other.id !== single.id);
  const hereFirst = others.sort((one, other) => other.checked_in - one.checked_in || one.name.localeCompare(other.name));
  ask(["A partner for ", named(single.name)], {
    fields: [choice("partner", "Partner", hereFirst.map((each) => [each, each.checked_in ? `${each.name} (here)` : each.name]), { wide: true })],
    label: "Pair them",
    submit: ({ partner }) => pair(state, changes, [single, partner], { pairs: [[single.id, partner.id]] }),
  });
}

export function pairByLot(state, changes, all) {
  const singles = all.filter(needsPartner);
  const toCome = state.tournament.signup?.check_in_open ? singles.filter(({ checked_in }) => !checked_in) : [];
  const ifToCome = ". They are paired last, and a pair plays only when both are here.";
  ask(`Pair ${count(singles.length, "single")} by lot?`, {
    about: [
      singles.length % 2 === 1 && notice("One will be left over, and stays on the list for a latecomer."),
      toCome.length > 0 && notice(["Not checked in: ", namesOf(toCome), ifToCome]),
    ],
    label: "Draw the partners",
    submit: () => pair(state, changes, singles, { by_lot: true }),
  });
}
