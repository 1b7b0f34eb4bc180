// Teams that are level at the cut into the next stage, for the organizer to settle before it starts.

import { h } from "../shared/dom.js";
import { REASON, choice } from "./forms/fields.js";
import { ask } from "./forms/form.js";
import { notice } from "./notices.js";
import { button, count, hint, namesOf, row } from "./parts.js";

export const cutCard = (state) =>
  state.ties.length > 0 &&
  h(
    "section",
    { class: "card stack pending", "aria-label": "Level at the cut" },
    h("h2", null, "Level at the cut"),
    state.ties.map((tie) => settling(state, tie)),
  );

export const unsettledNotice = (state) =>
  state.ties.length > 0 &&
  notice([
    `${state.words.Many} are still level at the cut. If you start now, these go through with no lot or play-off: `,
    namesOf(state.ties.flatMap(({ teams, places }) => teams.slice(0, places))),
    ".",
  ]);

function settling(state, tie) {
  const { pool, places, teams } = tie;
  const id = (words) => ({ id: `${words}-${teams[0].id}` });
  return [
    h("p", null, namesOf(teams), ` are level for ${count(places, "place")}`, pool && ` from pool ${pool}`, "."),
    row(
      button("Draw lots", () => drawLots(state, tie), { class: "primary", ...id("lots") }),
      button("Enter the play-off winner", () => playOff(state, tie), id("play-off")),
    ),
  ];
}

function drawLots(state, { teams }) {
  const announce = ({ through }) =>
    ask("The lot is drawn", {
      about: h("p", null, "Going through: ", namesOf(through), "."),
      label: "Done",
      cancel: null,
      submit() {},
    });
  ask("Draw lots?", {
    about: h("p", null, "Spadeboard picks at random from ", namesOf(teams), ". The result goes in the log."),
    label: "Draw the lot",
    submit: () => state.send("POST", "/cut/lots", { teams: teams.map(({ id }) => id) }),
    then: announce,
  });
}

function playOff(state, { places, teams }) {
  const { one } = state.words;
  const options = [[undefined, `Choose a ${one}`], ...teams.map(({ id, name }) => [id, name])];
  ask("Who won the play-off?", {
    about: hint(
      "Play it on paper, or cut the cards. It adds no points.",
      places > 1 && ` Enter the best ${one} first, and then the next.`,
    ),
    fields: [choice("team", "Winner", options, { wide: true }), REASON],
    values: { reason: "Won the play-off at the cut" },
    label: `Put the ${one} through`,
    submit({ team, reason }) {
      if (!team) throw new Error(`Choose the ${one} that won.`);
      return state.send("POST", `/teams/${team}/rulings`, { kind: "tiebreak", reason });
    },
  });
}
