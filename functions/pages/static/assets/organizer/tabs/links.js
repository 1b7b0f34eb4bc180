// What to hand out: the scoreboard, the printouts, overlays, and links for volunteers.

import { fill, h, named } from "../../shared/dom.js";
import { signupOffer } from "../door/terms.js";
import { choice, number, text } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { ownToken } from "../keys.js";
import { showRefusal } from "../notices.js";
import { badge, button, card, hint, newTab, row, spoken } from "../parts.js";
import { replaceOwnLink, showCode, showLink } from "../show-link.js";

const printoutsFor = (state) => ({
  cards: "Table cards",
  schedules: state.isIndividual ? "Tally cards" : "Team schedules",
  scoresheets: "Blank score sheets",
  scoreboard: "Scoreboard poster",
  rules: "Rule sheet",
  standings: "Standings sheet",
  bracket: "Bracket sheet",
});
const roles = ({ many }) => [
  ["scorer", `Scorer: checks ${many} in, takes fees, and enters hands and paper results`],
  ["monitor", "Monitor: gives penalties"],
];

export default function linksTab(state) {
  const element = h("div", { class: "columns" });
  const load = () => Promise.all([state.api.get("/staff"), state.api.get("/tables?count=1")]);

  function draw([{ staff }, { tables }]) {
    // A table's link has the address that other devices can reach, which this browser's may not be.
    const linkTo = (page, place) => new URL(page + state.address(place), tables[0].url).href;
    const share = (title, link) => showCode(state, title, link).catch(showRefusal);
    const volunteer = ({ id, name, role, token }) =>
      h(
        "div",
        { class: "entry" },
        h("div", null, named(name), badge(spoken(role))),
        row(
          button("Show link", () => share(name, linkTo("organizer", { token })), { id: `link-${id}` }),
          button("Remove", () => removeVolunteer(state, id, name), { id: `remove-${id}` }),
        ),
      );
    const add = () =>
      ask("Add a volunteer", {
        fields: [text("name", "Name", { wide: true }), choice("role", "Job", roles(state.words), { wide: true })],
        label: "Make their link",
        submit: (body) => state.send("POST", "/staff", body),
        then: ({ name, token }) => share(name, linkTo("organizer", { token })),
      });
    const shareOwn = () => share("Your link", linkTo("organizer", { token: ownToken(state.id) }));
    const printouts = Object.entries(printoutsFor(state)).filter(([sheet]) => sheet !== "bracket" || state.tournament.has_bracket);
    fill(
      element,
      h(
        "div",
        { class: "stack" },
        card(
          "Scoreboard",
          hint("For the projector, and for anyone's phone."),
          row(
            newTab("Open the scoreboard", `scoreboard${state.address()}`, "primary"),
            button("Share the scoreboard", () => share("Scoreboard", linkTo("scoreboard"))),
          ),
        ),
        card(
          "To print",
          row(printouts.map(([sheet, label]) => newTab(label, state.printout(sheet)))),
        ),
        signupOffer(state),
        card(
          "Keys",
          hint("Whoever has your link can run this tournament. Keep a copy, to come back by."),
          row(
            ownToken(state.id) && button("Show my link", shareOwn),
            button("Replace my link", () => replaceOwnLink(state, shareOwn)),
            button("Replace a table's card", () => replaceCard(state, share)),
          ),
        ),
      ),
      h(
        "div",
        { class: "stack" },
        card(
          "Volunteers",
          hint("Each sees only what they may do, and the log has their names."),
          staff.map(volunteer),
          row(button("Add a volunteer", add)),
        ),
        card(
          "Video stream",
          hint("Scores on a clear background. Paste the link into a browser source in OBS or the like."),
          row(
            button("Overlay for a table", () => chooseOverlayTable(linkTo)),
            button("Overlay of the leaders", () => showLink("Overlay of the leaders", linkTo("overlay"))),
          ),
        ),
      ),
    );
  }

  return { element, load, draw };
}

function chooseOverlayTable(linkTo) {
  ask("Overlay for a table", {
    about: "It shows whichever game is played there.",
    fields: [number("table", "Table")],
    label: "Show its link",
    submit: checkedTable,
    then: (table) => showLink(`Overlay for table ${table}`, linkTo("overlay", { table })),
  });
}

function checkedTable({ table }) {
  if (!Number.isInteger(table) || table < 1) throw new Error("Type the table's number.");
  return table;
}

function removeVolunteer(state, id, name) {
  ask(["Remove ", named(name), "?"], {
    about: "Their link stops working.",
    label: "Remove the volunteer",
    look: "danger",
    submit: () => state.send("DELETE", `/staff/${id}`),
  });
}

function replaceCard(state, share) {
  ask("Replace a table's card", {
    about: "The old card stops working, and the table must scan the new one.",
    fields: [number("table", "Table")],
    label: "Replace it",
    submit: (values) => state.send("POST", `/tables/${checkedTable(values)}/token`),
    then: ({ table, url }) => share(`Table ${table}`, url),
  });
}
