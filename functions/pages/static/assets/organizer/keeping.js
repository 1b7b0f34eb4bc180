// Exporting and deleting, for a tournament or a season.

import { named } from "../shared/dom.js";
import { sayWhatItLacks } from "./damage.js";
import { tick } from "./forms/fields.js";
import { ask } from "./forms/form.js";
import { forgetTournament } from "./keys.js";
import { showRefusal } from "./notices.js";
import { button, card, download, hint, row } from "./parts.js";

export function exportCard(state, about, filename) {
  const saveWithoutCards = () => save("?plays=false");
  const save = (query) =>
    download(state.api, `/export${query}`, filename).then(sayWhatItLacks, (error) => {
      if (error.code === "export_too_large" && !query)
        error.remedies = [{ label: "Export without cards played", act: saveWithoutCards }];
      showRefusal(error);
    });
  return card(
    "Export",
    hint(`${about} in one file, to keep or to import on another server.`),
    row(button("Export", () => save("")), button("Export without cards played", saveWithoutCards)),
  );
}

/** `loss` is what the organizer ticks to agree to. The page then goes to the address `then`. */
export function erase(state, { name, about, loss, then = "" }) {
  ask(["Delete ", named(name), "?"], {
    about,
    fields: [tick("sure", `Erase ${loss} for good`, { wide: true })],
    label: "Delete for good",
    look: "danger",
    async submit({ sure }) {
      if (!sure) throw new Error("Tick the box if you are sure.");
      await state.api.send("DELETE", "", undefined, { tries: 1 });
      forgetTournament(state.id);
      location.hash = then;
    },
  });
}
