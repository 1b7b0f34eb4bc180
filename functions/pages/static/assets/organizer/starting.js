// The two ways to start a tournament or a season: from a preset, or from an exported file.

import { fill } from "../shared/dom.js";
import { control } from "./forms/controls.js";
import { choice, file } from "./forms/fields.js";
import { ask } from "./forms/form.js";
import { address, keep } from "./keys.js";
import { button, card, hint, spoken } from "./parts.js";

/** From the reply that created or imported it. `kind` is "tournament" or "season". */
export function enter(kind, { id, organizer_token }) {
  keep(organizer_token, id);
  location.hash = address({ [kind]: id });
}

/** `formFor(chosen)` makes the form, where `chosen()` names the preset. `blank` are its other first values. */
export function creationCard(title, presets, formFor, blank) {
  const picker = control(
    choice(
      "preset",
      "Start from",
      presets.map((each) => [each, spoken(each.name)]),
    ),
  );
  const description = hint();
  const settings = formFor(() => picker.read().name);
  const follow = () => {
    const preset = { ...picker.read(), name: "", ...blank };
    fill(description, preset.description);
    settings.show(preset, { typed: settings.over(preset) });
  };
  picker.element.addEventListener("change", follow);
  follow();
  return card(title, picker.element, description, settings.element);
}

export const importButton = (label, api, kind, path) =>
  button(label, () =>
    ask(label, {
      fields: [file("body", "Exported file", { wide: true })],
      label: "Import",
      submit({ body }) {
        if (!body?.size) throw new Error("Choose the file that Export saved.");
        return api.send("POST", path, body, { patience: 60_000 }).catch((error) => {
          // Its `errors` point into the file, where an organizer cannot follow.
          throw error.code === "unreadable" ? new Error(error.message) : error;
        });
      },
      then: (reply) => enter(kind, reply),
    }),
  );
