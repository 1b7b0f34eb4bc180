// Changing a tournament's settings, exporting it and deleting it.

import { fill, h } from "../../shared/dom.js";
import { changed, isSame } from "../forms/edits.js";
import { NAME, standingsFields } from "../forms/setting-fields.js";
import { settingsForm } from "../forms/settings-form.js";
import { erase, exportCard } from "../keeping.js";
import { notice } from "../notices.js";
import { button, card, hint, row } from "../parts.js";
import { seasonAddress } from "../season/links.js";

const REACH =
  "New rules apply to the rounds that have not started. The settings under Standings apply to every round, " +
  "even those that are closed.";

const stored = ({ isOver, rounds, tournament: { name, entry, rules, standings, stages, table_results, hide_from_round } }) =>
  [isOver, rounds.length > 0, name, entry, rules, standings, stages, table_results, hide_from_round];

export default function settingsTab(state) {
  const status = h("div", { role: "status" });
  const entered = () => state.playing.length;
  const isEntryFixed = () => state.rounds.length > 0;
  const settings = settingsForm({ label: "Save settings", submit, beside: status, entered, isEntryFixed });
  let shown;

  function show() {
    shown = stored(state);
    settings.show(state.tournament, state.isOver ? { fields: [NAME, standingsFields(state.tournament)] } : {});
  }

  /** Only what was edited here, so that another device's changes stand. */
  function patch() {
    const latest = state.tournament;
    const edited = settings.over(latest);
    const { name, entry, stages, table_results, hide_from_round } = changed(latest, edited);
    const [rules, standings] = ["rules", "standings"].map((key) => changed(latest[key], edited[key]));
    return { name, entry, stages, rules, standings, table_results, hide_from_round };
  }

  async function submit() {
    await state.look();
    await state.send("PATCH", "", patch());
    show();
    fill(status, "Saved.");
  }

  function draw() {
    if (!isSame(shown, stored(state)) && !settings.isEdited()) show();
    settings.refreshPreview();
  }

  function foretell() {
    const words = effects(state, patch()).join(" ");
    fill(status, words ? notice(words) : null);
  }

  // A click may add or remove a row.
  for (const event of ["input", "click"]) settings.element.addEventListener(event, foretell);
  const element = h(
    "div",
    { class: "columns" },
    card("Settings", hint(REACH), settings.element),
    h(
      "div",
      { class: "stack" },
      exportCard(state, "The whole tournament", `spadeboard-${state.id}.json.gz`),
      card("Delete", row(button("Delete tournament", () => remove(state), { class: "danger" }))),
    ),
  );
  return { element, draw };
}

/** What saving would do to rounds that the organizer may not be thinking of. */
function effects(state, { rules, standings, stages, hide_from_round }) {
  const current = state.round(state.tournament.current_round);
  const open = state.tournament.open_rounds;
  const keepRules =
    open.length > 1 ? `Rounds ${open[0]} to ${open.at(-1)} have started, so they keep their` : `Round ${open[0]} has started, so it keeps its`;
  return [
    current && !isSame(standings, {}) && "This rescores the rounds already played, and may change the ranking.",
    open.length > 0 && !isSame(rules, {}) && `${keepRules} old rules.`,
    stages && state.rounds.at(-1) !== current && "Rounds that have not started may be drawn again.",
    hide_from_round === null && "This reveals the hidden results to everyone.",
  ].filter(Boolean);
}

function remove(state) {
  const { name, season } = state.tournament;
  erase(state, {
    name,
    about: season && hint("The season’s table loses this night too."),
    loss: `every ${state.words.one}, game and score`,
    then: seasonAddress(season),
  });
}
