// A form of settings, which can be given other values to show without losing what has been typed in it.

import { fill, h } from "../../shared/dom.js";
import { drawsFor } from "../draws.js";
import { allControls } from "./controls.js";
import { isSame, withEdits } from "./edits.js";
import { form } from "./form.js";
import { planPreview } from "./plan-preview.js";
import { NAME, allSettings } from "./setting-fields.js";

const USUAL_ROUNDS = 5;

/**
 * `entered()` is how many entrants there are so far, and `isEntryFixed()` whether it is too late to choose who enters.
 * `first` are the fields above the settings.
 */
export function settingsForm({ entered = () => 0, isEntryFixed = () => false, first = [NAME], ...options }) {
  const element = h("div");
  let current, shown, given;
  const preview = planPreview(element, () => ({ entry: given.entry, ...current.read() }), entered);
  const usualFields = (settings) => [...first, ...allSettings(preview.element, settings, { isEntryFixed: isEntryFixed() })];
  const folds = () => [...element.querySelectorAll("details")];
  const over = (latest) => (current ? withEdits(latest, shown, current.read()) : latest);

  /** `typed` is what the boxes hold. Whatever in it differs from `values` counts as an edit. */
  function show(values, { typed = values, fields } = {}) {
    const wereOpen = folds().map((fold) => fold.open);
    given = values;
    shown = allControls(fields ?? usualFields(values), values).read();
    current = form({ ...options, fields: fields ?? usualFields(typed), values: { ...typed, stages: suitedStages(typed, values) } });
    fill(element, current);
    folds().forEach((fold, place) => (fold.open = wereOpen[place]));
    preview.refresh();
  }

  // Teams and individuals have different draws, and different words.
  element.addEventListener("change", ({ target }) => {
    if (!target.matches("[data-key=entry] select")) return;
    show(given, { typed: over(given) });
    element.querySelector("[data-key=entry] select").focus();
  });

  const isEdited = () => Boolean(current) && !isSame(shown, current.read());
  return { element, show, over, isEdited, refreshPreview: preview.refresh };
}

/** The stages as typed if they suit who enters, or else those that the form began with, or else one usual stage. */
function suitedStages(typed, given) {
  const draws = drawsFor(typed);
  const suited = [typed.stages, given.stages].find((stages) => stages.every(({ draw }) => draws.includes(draw)));
  if (suited) return suited;
  const { rounds, tables, seat_seconds, turn_seconds } = typed.stages[0] ?? {};
  return [{ draw: draws[0], rounds: rounds ?? USUAL_ROUNDS, tables, seat_seconds, turn_seconds }];
}
