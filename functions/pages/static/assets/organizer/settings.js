// Changing a tournament's settings, exporting it and deleting it.

import { h, named } from "../kit/dom.js";
import { tick } from "./fields.js";
import { ask, form } from "./form.js";
import { forget } from "./keys.js";
import { showRefusal } from "./notices.js";
import { button, card, download, hint, row } from "./parts.js";
import { NAME, SETTINGS } from "./setting-fields.js";

export default function settingsTab(desk) {
  const saved = h("span", { role: "status" });
  const submit = async (values) => {
    saved.textContent = "";
    // An offence that was added here must be named to be removed.
    for (const offence of Object.keys(desk.tournament.rules.penalties))
      values.rules.penalties[offence] ??= null;
    await desk.send("PATCH", "", values);
    saved.textContent = "Saved.";
  };
  const fields = [{ ...NAME, wide: true, empty: "" }, ...SETTINGS];
  const save = (query) => () =>
    download(desk.api, `/export${query}`, `spadeboard-${desk.id}.json.gz`).catch(showRefusal);
  const element = h(
    "div",
    { class: "columns", oninput: () => (saved.textContent = "") },
    card(
      "Settings",
      hint("New rules apply to the rounds that have not started."),
      form({ fields, values: desk.tournament, label: "Save settings", submit, beside: saved }),
    ),
    h(
      "div",
      { class: "stack" },
      card(
        "Export",
        hint("The whole tournament in one file, to keep or to import on another server."),
        row(button("Export", save("")), button("Export without cards played", save("?plays=false"))),
      ),
      card("Delete", row(button("Delete tournament", () => erase(desk), { class: "danger" }))),
    ),
  );
  return { element, draw() {} };
}

function erase(desk) {
  ask(["Delete ", named(desk.tournament.name), "?"], {
    fields: [tick("sure", "Erase every team, game and score for good", { wide: true })],
    label: "Delete for good",
    look: "danger",
    async submit({ sure }) {
      if (!sure) throw new Error("Tick the box if you are sure.");
      await desk.api.send("DELETE", "", undefined, { tries: 1 });
      forget(desk.id);
      location.hash = "";
    },
  });
}
