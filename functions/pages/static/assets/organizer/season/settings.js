// Changing a season's settings, its organizer's link, exporting it and deleting it.

import { fill, h } from "../../shared/dom.js";
import { changed, isSame } from "../forms/edits.js";
import { erase, exportCard } from "../keeping.js";
import { ownToken } from "../keys.js";
import { showRefusal } from "../notices.js";
import { button, card, hint, row } from "../parts.js";
import { replaceOwnLink, showLink } from "../show-link.js";
import { USUAL_SCORING, seasonForm } from "./season-form.js";

const REACH = "New scoring applies to the whole season. The other settings are for the nights still to come.";

const valuesOf = ({ name, scoring, settings }) => ({
  name,
  scoring: { ...scoring, places: scoring.places?.length ? scoring.places : USUAL_SCORING.places },
  ...settings,
});

export default function settingsTab(state) {
  const status = h("div", { role: "status" });
  const entered = () => state.members.length;
  const isEntryFixed = () => state.season.nights.length > 0;
  const form = seasonForm({ label: "Save settings", save, beside: status, entered, isEntryFixed });
  let shown;

  function show() {
    shown = valuesOf(state.season);
    form.show(shown);
  }

  /** Only what was edited here, so that another device's changes stand. */
  async function save() {
    await state.look();
    const latest = valuesOf(state.season);
    const edited = form.over(latest);
    const { name, scoring, entry, stages, table_results, hide_from_round } = changed(latest, edited);
    const [rules, standings] = ["rules", "standings"].map((key) => changed(latest[key], edited[key]));
    const places = scoring?.by === "places" ? scoring.places : undefined;
    const settings = { entry, stages, rules, standings, table_results, hide_from_round };
    await state.send("PATCH", "", { name, scoring: scoring && { ...scoring, places }, settings });
    show();
    fill(status, "Saved.");
  }

  function draw() {
    if (!isSame(shown, valuesOf(state.season)) && !form.isEdited()) show();
    fill(keys, ownToken(state.id) && button("Show my link", shareOwn), button("Replace my link", () => replaceOwnLink(state, shareOwn)));
  }

  // The public table's link has the address that other devices can reach, which this browser's may not be.
  const shareOwn = () =>
    state.api
      .get("/scoreboard")
      .then(({ url }) => showLink("Your link", new URL(`organizer${state.address({ token: ownToken(state.id) })}`, url).href), showRefusal);
  const keys = row();
  form.element.addEventListener("input", () => fill(status));
  const element = h(
    "div",
    { class: "columns" },
    card("Settings", hint(REACH), form.element),
    h(
      "div",
      { class: "stack" },
      card("Keys", hint("Whoever has your link can run this season, and every night of it. Keep a copy, to come back by."), keys),
      exportCard(state, "The season and all its nights", `spadeboard-season-${state.id}.json.gz`),
      card("Delete", row(button("Delete season", () => remove(state), { class: "danger" }))),
    ),
  );
  return { element, draw };
}

const remove = (state) =>
  erase(state, {
    name: state.season.name,
    about: hint("Its nights stay, as ordinary tournaments. Only their own links, or the admin key, will open them."),
    loss: "the members and the table",
  });
