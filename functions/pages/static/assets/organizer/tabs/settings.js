// Changing a tournament's settings, exporting it and deleting it.

import { h, named } from "../../shared/dom.js";
import { tick } from "../forms/fields.js";
import { ask, form } from "../forms/form.js";
import { forget } from "../keys.js";
import { showRefusal } from "../notices.js";
import { button, card, download, hint, row } from "../parts.js";
import { NAME, SETTINGS } from "../forms/setting-fields.js";

export default function settingsTab(state) {
  const saved = h("span", { role: "status" });
  const submit = async (values) => {
    saved.textContent = "";
    // An offence that was added here must be named to be removed.
    for (const offence of Object.keys(state.tournament.rules.penalties))
      values.rules.penalties[offence] ??= null;
    await state.send("PATCH", "", values);
    saved.textContent = "Saved.";
  };
  const fields = [{ ...NAME, wide: true, empty: "" }, ...SETTINGS];
  const save = (query) => () =>
    download(state.api, `/export${query}`, `spadeboard-${state.id}.json.gz`).catch(showRefusal);
  const element = h(
    "div",
    { class: "columns", oninput: () => (saved.textContent = "") },
    card(
      "Settings",
      hint("New rules apply to the rounds that have not started."),
      form({ fields, values: state.tournament, label: "Save settings", submit, beside: saved }),
    ),
    h(
      "div",
      { class: "stack" },
      card(
        "Export",
        hint("The whole tournament in one file, to keep or to import on another server."),
        row(button("Export", save("")), button("Export without cards played", save("?plays=false"))),
      ),
      card("Delete", row(button("Delete tournament", () => erase(state), { class: "danger" }))),
    ),
  );
  return { element, draw() {} };
}

function erase(state) {
  ask(["Delete ", named(state.tournament.name), "?"], {
    fields: [tick("sure", "Erase every team, game and score for good", { wide: true })],
    label: "Delete for good",
    look: "danger",
    async submit({ sure }) {
      if (!sure) throw new Error("Tick the box if you are sure.");
      await state.api.send("DELETE", "", undefined, { tries: 1 });
      forget(state.id);
      location.hash = "";
    },
  });
}
