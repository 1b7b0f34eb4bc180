// A season's name and scoring, above the usual form for the settings of its nights.

import { choice, group, number, several, text } from "../forms/fields.js";
import { settingsForm } from "../forms/settings-form.js";

export const USUAL_SCORING = { by: "points", places: [10, 7, 5, 3, 2, 1] };

const FIELDS = [
  text("name", "Season name", { wide: true, empty: "" }),
  group("scoring", null, [
    choice("by", "A night gives", [
      ["points", "Its points"],
      ["wins", "Its wins"],
      ["places", "Points by place"],
    ]),
    several("places", "Points for each place", { when: ({ by }) => by === "places", empty: [], hint: "First, second and so on: 10 7 5." }),
    number("best", "Best nights that count", { empty: null, hint: "Blank counts every night." }),
  ]),
];

/** `save({ name, scoring, settings })` throws to refuse them. */
export function seasonForm({ save, ...options }) {
  const submit = ({ name, scoring, ...settings }) => save({ name, scoring, settings }).catch(asInTheForm);
  return settingsForm({ ...options, submit, first: FIELDS });
}

/** The form has the nights' settings beside the name, where the request has them under `settings`. */
function asInTheForm(error) {
  for (const fault of error.problem?.errors ?? []) fault.field = fault.field?.replace(/^settings\./, "");
  throw error;
}
