// The season's members: entering them, and changing them.

import { fill, h, named } from "../../shared/dom.js";
import { isIndividual } from "../../shared/entrants.js";
import { changed } from "../forms/edits.js";
import { number, text } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { button, count, entry, hint } from "../parts.js";
import { rosterEntry } from "../roster.js";

export default function membersTab(state) {
  const listing = h("section", { class: "card stack" });

  function draw() {
    const { members } = state;
    listing.hidden = !members.length;
    fill(
      listing,
      h(
        "div",
        { class: "row spread" },
        h("h2", null, count(members.length, "member")),
        h("a", { class: "button primary", id: "to-tonight", href: state.address({ tab: "tonight" }) }, "Tick who came"),
      ),
      members.map((member) => line(state, member)),
    );
  }

  return { element: h("div", { class: "columns" }, listing, rosterEntry(state)), draw };
}

function line(state, member) {
  const about = (verb) => ({ id: `${verb}-${member.id}`, "aria-label": `${verb} ${member.name}` });
  const notes = [...member.players, member.group, member.fixed_table && `Table ${member.fixed_table}`].filter(Boolean);
  return entry(
    [h("b", null, named(member.name)), h("small", { class: "muted" }, notes.map((note, place) => [place > 0 && " · ", named(note)]))],
    button("Edit", () => edit(state, member), about("Edit")),
    button("Delete", () => remove(state, member), about("Delete")),
  );
}

function edit(state, member) {
  const isTeam = () => !isIndividual(state.tournament);
  ask("Edit a member", {
    about: hint("The table shows the new name at once. Nights that have begun keep what they had."),
    fields: [
      text("name", "Name", { wide: true, empty: "" }),
      text("first", "Player 1", { when: isTeam }),
      text("second", "Player 2", { when: isTeam }),
      text("group", "Group", { empty: null, hint: "The draw keeps a group apart." }),
      number("fixed_table", "Fixed table", { empty: null, hint: "For someone who cannot move." }),
    ],
    values: { ...member, first: member.players[0], second: member.players[1] },
    label: "Save",
    submit({ first, second, ...rest }) {
      const after = { ...rest, ...(isTeam() && { players: [first, second].filter(Boolean) }) };
      return state.send("PATCH", `/members/${member.id}`, changed(member, after));
    },
  });
}

function remove(state, { id, name }) {
  ask(["Delete ", named(name), "?"], {
    label: "Delete the member",
    look: "danger",
    submit: () => state.send("DELETE", `/members/${id}`),
  });
}
