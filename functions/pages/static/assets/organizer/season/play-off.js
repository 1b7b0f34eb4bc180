// A last night for the best in the table. Where some are level at the cut, the organizer ticks who goes through.

import { fill, h } from "../../shared/dom.js";
import { isIndividual } from "../../shared/entrants.js";
import { hasResults, seasonFigure } from "../../shared/season.js";
import { text, tick } from "../forms/fields.js";
import { settingsForm } from "../forms/settings-form.js";
import { notice } from "../notices.js";
import { badge, card, count, hint, namesOf } from "../parts.js";
import { enter } from "../starting.js";
import { checklist } from "./checklist.js";

const USUAL_TOP = 4;
const FIELDS = [
  text("name", "Name of the night", { wide: true, empty: "" }),
  tick("counts", "It counts towards the table", { wide: true }),
];

/** Who is surely among the best `top`, and who is level for the `places` that are left. */
function cutAt(rows, top) {
  const rank = rows[top]?.rank ?? Infinity;
  const above = rows.filter((row) => row.rank < rank);
  const places = Math.min(top, rows.length) - above.length;
  return { above, places, level: places ? rows.filter((row) => row.rank === rank) : [] };
}

export default function playOffTab(state) {
  const ticked = new Set();
  const box = h("input", { id: "top", inputmode: "numeric", autocomplete: "off", value: USUAL_TOP, oninput: draw });
  const [list, advice] = [h("div"), h("div", { role: "status" })];
  const rows = () => state.season.standings;
  const top = () => (/^\d+$/.test(box.value.trim()) ? Number(box.value) : 0);
  const settings = settingsForm({ label: "Start the play-off", submit, first: FIELDS, entered: top, isEntryFixed: () => true });
  let shownCut;

  function draw() {
    const { above, level, places } = cutAt(rows(), top());
    // Ticks made by hand stand until the cut itself changes.
    const cut = [above, level].map((some) => some.map(({ member }) => member.id)).join(";");
    if (cut !== shownCut) {
      ticked.clear();
      for (const { member } of above) ticked.add(member.id);
      shownCut = cut;
    }
    const note = (row) => h("small", null, level.includes(row) && badge("Level", "warn"), `#${row.rank} · ${seasonFigure(row.points)}`);
    const tie = [namesOf(level.map(({ member }) => member)), ` are level for ${count(places, "place")}. Cut the cards or play it off, and tick who goes through.`];
    const isOpen = places > 0 && ticked.size < top();
    fill(advice, !hasResults(rows()) ? notice("No night has counted yet, so everyone is level.") : isOpen && notice(tie));
    fill(list, checklist("Who plays", rows().map((row) => ({ ...row.member, note: note(row) })), ticked, draw));
    settings.refreshPreview();
  }

  async function submit(values) {
    const members = rows().map(({ member }) => member.id).filter((id) => ticked.has(id));
    if (top() < 2) throw new Error("Type how many play: more than one.");
    if (members.length !== top()) throw new Error(`The play-off is for ${top()}, and you have ticked ${members.length}.`);
    enter("tournament", await state.api.send("POST", "/nights", { ...values, top: top(), members }));
  }

  const { tables, seat_seconds, turn_seconds } = state.tournament.stages[0];
  const [stage, words] = isIndividual(state.tournament)
    ? [{ draw: "rotating", rounds: USUAL_TOP - 1 }, "three rounds, with a new partner in each"]
    : [{ draw: "single_elimination" }, "a knockout, seeded by the table"];
  settings.show({ ...state.tournament, name: "Play-off", stages: [{ ...stage, tables, seat_seconds, turn_seconds }] });
  const element = h(
    "div",
    { class: "columns" },
    card(
      "Who plays off?",
      h("div", { class: "table-count" }, h("label", { for: box.id }, "How many from the top"), box),
      advice,
      list,
      hint("If one of them cannot come, untick them and tick another."),
    ),
    card("The play-off", hint(`It is ${words}, unless you change Rounds and stages.`), settings.element),
  );
  return { element, draw };
}
