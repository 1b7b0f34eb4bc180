// Who did what, when and why, latest first.

import { h, named } from "../shared/dom.js";
import { SIDES, SIDE_INITIALS } from "../shared/sides.js";
import { timeOfDay } from "../shared/time.js";
import { asShown } from "./as-shown.js";
import { played } from "./hands.js";
import { showRefusal } from "./notices.js";
import { badge, button, hint, spoken } from "./parts.js";
import { inWords, takeBack, takeBackForfeit } from "./rulings.js";

export function logLine({ at, by, reason }, words, beside) {
  return h(
    "div",
    { class: "entry" },
    h(
      "div",
      null,
      words,
      h(
        "small",
        { class: "muted" },
        timeOfDay(at),
        " · ",
        named(by.name ?? spoken(by.role)),
        reason && [" · ", named(reason)],
      ),
    ),
    beside,
  );
}

/** The entries of the rulings that have been neither taken back nor lost with a change of teams. */
export function standingRulings(entries) {
  const standing = new Map();
  for (const entry of entries) {
    if (entry.action === "ruled") standing.set(entry.data.ruling, entry);
    if (entry.action === "ruling_taken_back") standing.delete(entry.data.ruling);
    if (entry.action === "reseated") standing.clear();
  }
  return [...standing.values()];
}

export function gameLog(state, game, entries) {
  const standing = standingRulings(entries);
  const reseated = entries.findLastIndex(({ action }) => action === "reseated");
  const teams = { ns: game.ns.team.name, ew: game.ew.team.name };
  const undoing = ({ ruling, ...terms }, names) =>
    terms.kind === "forfeit"
      ? button("Take back", () => takeBackForfeit(state, ruling).catch(showRefusal), { id: `take-back-${ruling}` })
      : takeBack(asShown(state, game), game.path, ruling, () => inWords(state, terms, names));
  const line = (entry, place) => {
    const { action, data } = entry;
    const names = place > reseated ? teams : SIDE_INITIALS;
    if (action !== "ruled") return logLine(entry, happening(action, data, names, state.words));
    const stands = standing.includes(entry);
    const words = [h("b", null, inWords(state, data, names)), stands && data.replaced && badge("Replaced", "warn")];
    return logLine(entry, words, stands ? state.inCharge && undoing(data, names) : badge("Taken back"));
  };
  const lines = entries.map((entry, place) => !freesNoTable(entries, place) && line(entry, place));
  return entries.length ? lines.reverse() : hint("Nothing has happened yet.");
}

/** A game that ends in the queue is freed like any other, though it has no table to give up. */
function freesNoTable(entries, place) {
  if (entries[place].action !== "table_freed") return false;
  const lastMove = entries.slice(0, place).findLast(({ action }) => ["called", "sent_back", "reseated"].includes(action));
  return lastMove?.action !== "called";
}

function happening(action, data, names, { many }) {
  const { number, accepted, side } = data;
  if (action === "reseated") return `Other ${many} were seated here`;
  if (data.at_table) return `${spoken(action)} to table ${data.at_table}`;
  if (accepted != null) return `Held hands ${accepted ? "accepted" : "dropped"}`;
  if (side) return [spoken(action), " by ", named(names[side])];
  if (!number) return spoken(action);
  const figures = (key, place) => {
    const [bid, took] = played(data[key]).split(" / ");
    return [place ? "; " : ": ", named(names[key]), ` bid ${bid}`, took && `, took ${took}`];
  };
  return [`Hand ${number} ${action.replace(/^hand_/, "").replace("_", " ")}`, data.ns && SIDES.map(figures)];
}
