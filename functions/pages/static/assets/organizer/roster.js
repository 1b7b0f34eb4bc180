// Entering teams or players, typed, pasted or from a file. Nothing is stored until its preview is accepted.

import { fill, h } from "../shared/dom.js";
import { entrantWords, isIndividual } from "../shared/entrants.js";
import { file, lines } from "./forms/fields.js";
import { form } from "./forms/form.js";
import { button, card } from "./parts.js";
import { showPreview } from "./roster/preview.js";
import { Reading } from "./roster/reading.js";
import { asFile } from "./roster/typed.js";

// The server would take either for JSON.
const OPENS_AS_JSON = /^(\{|\[\s*[[{"])/;
const ONE_PLAIN_LINE = /^[^\n\r;\0\ufffd]*$/;

const fieldsFor = (tournament) => [
  lines("typed", `Type or paste ${entrantWords(tournament).many}`, {
    wide: true,
    hint: `${isIndividual(tournament) ? "One a line, or two who come together: Ann, Bob" : "One a line, with its players if you like: Aces, Ann, Bob"}. Or paste cells from a spreadsheet.`,
  }),
  file("upload", "Or upload a CSV or Excel file", { wide: true }),
];

export function rosterEntry(state) {
  const { one, many } = entrantWords(state.tournament);
  const holder = h("div", { onchange: offerRemoval });
  const remove = button("Remove the file", removeFile);
  const chooser = () => holder.querySelector("input[type=file]");

  function reset() {
    fill(holder, form({ fields: fieldsFor(state.tournament), label: "Preview", submit, beside: remove }));
    offerRemoval();
  }

  function offerRemoval() {
    remove.hidden = !chooser().files.length;
  }

  function removeFile() {
    chooser().value = "";
    chooser().focus();
    offerRemoval();
  }

  async function submit({ typed, upload }) {
    if (!typed && !upload) throw new Error(`Type a ${one} or choose a file first.`);
    if (typed && upload) throw new Error(`There are both typed ${many} and a file. Remove one of them.`);
    const source = { file: upload ? await copied(upload) : asFile(typed), typed };
    showPreview(state, await Reading.first(state, source), reset);
  }

  reset();
  return card(`Add ${many}`, holder);
}

/** So that what is entered is what was previewed, even if the file is saved again meanwhile. */
async function copied(upload) {
  const bytes = await upload.arrayBuffer().catch(() => {
    throw new Error("The file has changed or moved since you chose it. Remove it, and choose it again.");
  });
  const text = new TextDecoder().decode(bytes).trim();
  if (!text) throw new Error("The file is empty.");
  if (OPENS_AS_JSON.test(text))
    throw new Error("This file is not a spreadsheet. Choose a CSV or Excel file.");
  return ONE_PLAIN_LINE.test(text) ? asFile(text) : new Blob([bytes]);
}
