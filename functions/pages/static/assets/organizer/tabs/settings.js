// Changing a tournament's settings, exporting it and deleting it.

import { sayWhatItLacks } from "../damage.js";
import { fill, h, named } from "../../shared/dom.js";
import { changed, isSame } from "../forms/edits.js";
import { tick } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { NAME, standingsFields } from "../forms/setting-fields.js";
import { settingsForm } from "../forms/settings-form.js";
import { forgetTournament } from "../keys.js";
import { notice, showRefusal } from "../notices.js";
import { button, card, download, hint, row } from "../parts.js";

const REACH =
  "New rules apply to the rounds that have not started. The settings under Standings apply to every round, " +
  "even those that are closed.";

const stored = ({ isOver, rounds, tournament: { name, entry, rules, standings, stages } }) =>
  [isOver, rounds.length > 0, name, entry, rules, standings, stages];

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
    const { name, entry, stages } = changed(latest, edited);
    const [rules, standings] = ["rules", "standings"].map((key) => changed(latest[key], edited[key]));
    return { name, entry, stages, rules, standings };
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

  const saveWithoutCards = () => save("?plays=false");
  const save = (query) =>
    download(state.api, `/export${query}`, `spadeboard-${state.id}.json.gz`).then(sayWhatItLacks, (error) => {
      if (error.code === "export_too_large" && !query)
        error.remedies = [{ label: "Export without cards played", act: saveWithoutCards }];
      showRefusal(error);
    });
  // A click may add or remove a row.
  for (const event of ["input", "click"]) settings.element.addEventListener(event, foretell);
  const element = h(
    "div",
    { class: "columns" },
    card("Settings", hint(REACH), settings.element),
    h(
      "div",
      { class: "stack" },
      card(
        "Export",
        hint("The whole tournament in one file, to keep or to import on another server."),
        row(button("Export", () => save("")), button("Export without cards played", saveWithoutCards)),
      ),
      card("Delete", row(button("Delete tournament", () => erase(state), { class: "danger" }))),
    ),
  );
  return { element, draw };
}

/** What saving would do to rounds that the organizer may not be thinking of. */
function effects(state, { rules, standings, stages }) {
  const current = state.round(state.tournament.current_round);
  const open = state.tournament.open_rounds;
  const keepRules =
    open.length > 1 ? `Rounds ${open[0]} to ${open.at(-1)} have started, so they keep their` : `Round ${open[0]} has started, so it keeps its`;
  return [
    current && !isSame(standings, {}) && "This rescores the rounds already played, and may change the ranking.",
    open.length > 0 && !isSame(rules, {}) && `${keepRules} old rules.`,
    stages && state.rounds.at(-1) !== current && "Rounds that have not started may be drawn again.",
  ].filter(Boolean);
}

function erase(state) {
  ask(["Delete ", named(state.tournament.name), "?"], {
    fields: [tick("sure", `Erase every ${state.words.one}, game and score for good`, { wide: true })],
    label: "Delete for good",
    look: "danger",
    async submit({ sure }) {
      if (!sure) throw new Error("Tick the box if you are sure.");
      await state.api.send("DELETE", "", undefined, { tries: 1 });
      forgetTournament(state.id);
      location.hash = "";
    },
  });
}
