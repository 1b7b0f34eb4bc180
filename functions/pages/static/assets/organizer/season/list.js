// Seasons in the list of tournaments. Until there is one, they take a single line of it.

import { h, named } from "../../shared/dom.js";
import { address } from "../keys.js";
import { notice } from "../notices.js";
import { card, hint, row } from "../parts.js";
import { creationCard, enter, importButton } from "../starting.js";
import { USUAL_SCORING, seasonForm } from "./season-form.js";

const newSeasonLink = (look) => h("a", { id: "new-season", class: look, href: address({ new: "season" }) }, "Start a season");

export const seasonOffer = () => hint("For a league over several nights: ", newSeasonLink(), ".");

export function seasonCreation(api, presets) {
  const formFor = (chosen) =>
    seasonForm({
      label: "Create season",
      save: async ({ settings, ...season }) =>
        enter("season", await api.send("POST", "seasons", { ...season, settings: { ...settings, preset: chosen() } })),
    });
  return creationCard("New season", presets, formFor, { scoring: USUAL_SCORING });
}

export const seasonListing = (api, seasons, damaged, { isCreating }) =>
  card(
    "Your seasons",
    damaged.map((id) => notice(`Season ${id} is damaged, and cannot be opened. Restore a backup.`, "bad")),
    seasons.length
      ? seasons.map(({ id, name }) => h("a", { href: address({ season: id }) }, named(name))).reverse()
      : hint("None yet. A season is a league of nights, with one table for them all."),
    row(!isCreating && newSeasonLink("button"), importButton("Import a season", api, "season", "seasons/import")),
  );
