// A form of settings, which can be given other values to show without losing what has been typed in it.

import { fill, h } from "../../shared/dom.js";
import { control } from "./controls.js";
import { isSame, withEdits } from "./edits.js";
import { group } from "./fields.js";
import { form } from "./form.js";

export function settingsForm(options) {
  const element = h("div");
  let current, shown;
  const folds = () => [...element.querySelectorAll("details")];
  const over = (latest) => (current ? withEdits(latest, shown, current.read()) : latest);

  /** `typed` is what the boxes hold. Whatever in it differs from `values` counts as an edit. */
  function show(fields, values, typed = values) {
    const wereOpen = folds().map((fold) => fold.open);
    shown = control(group(null, null, fields), values).read();
    current = form({ ...options, fields, values: typed });
    fill(element, current);
    folds().forEach((fold, place) => (fold.open = wereOpen[place]));
  }

  return { element, show, over, isEdited: () => Boolean(current) && !isSame(shown, current.read()) };
}
