// On a night's roster: bringing in a member who comes late, and saying which member an entrant is.

import { Api } from "../../shared/api.js";
import { choice } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { showRefusal } from "../notices.js";
import { button, card, hint, row } from "../parts.js";

const byName = (one, other) => one.name.localeCompare(other.name);
const options = (words, named) => [[undefined, words], ...[...named].sort(byName).map(({ id, name }) => [id, name])];

export function nightRosterCard(state) {
  const { season } = state.tournament;
  if (!season || !state.may("scorer")) return null;
  // The season refuses a night's own key, and needs none to be read.
  const api = new Api(`v1/seasons/${season.id}`);
  const isHere = ({ id }) => state.teams.some(({ member }) => member === id);
  const withAbsent = (open) => () => api.get().then(({ members }) => open(state, members.filter((each) => !isHere(each))), showRefusal);
  return card(
    "Members",
    hint("Anyone new that you enter in this night becomes a member of the season."),
    row(
      !state.isOver && button("Add a member who came late", withAbsent(addLatecomer)),
      state.inCharge && button("Put a wrong member right", withAbsent(relink)),
    ),
  );
}

function addLatecomer(state, absent) {
  ask("Who has come?", {
    about: !absent.length && hint("Every member is here."),
    fields: [choice("id", "Member", options("Choose a member", absent), { wide: true })],
    label: "Add them",
    submit({ id }) {
      if (!id) throw new Error("Choose the member.");
      const { name } = absent.find((each) => each.id === id);
      return state.send("POST", "/teams", { teams: [{ name }] });
    },
  });
}

function relink(state, absent) {
  ask("Put a wrong member right", {
    about: hint("For a name that was mistyped, or ticked by mistake. This night’s result goes to the right member."),
    fields: [
      choice("team", "Entered as", options("Choose a name", state.teams)),
      choice("member", "Really is", options("Choose a member", absent)),
    ],
    label: "Put it right",
    submit({ team, member }) {
      if (!team || !member) throw new Error("Choose both names.");
      return state.send("PATCH", `/teams/${team}`, { member, name: absent.find(({ id }) => id === member).name });
    },
  });
}
