// Who did what, when and why, latest first.

import { h, named } from "../shared/dom.js";
import { SIDE_INITIALS } from "../shared/sides.js";
import { asShown } from "./as-shown.js";
import { played } from "./hands.js";
import { badge, hint, spoken } from "./parts.js";
import { inWords, takeBack } from "./rulings.js";

export function logLine({ at, by, reason }, words, beside) {
  const time = new Date(at).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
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
        time,
        " · ",
        named(by.name ?? spoken(by.role)),
        reason && [" · ", named(reason)],
      ),
    ),
    beside,
  );
}

export function gameLog(state, game, entries) {
  const undone = new Set(
    entries.filter(({ action }) => action === "ruling_taken_back").map(({ data }) => data.ruling),
  );
  const reseated = entries.findLastIndex(({ action }) => action === "reseated");
  const line = (entry, place) => {
    const { action, data } = entry;
    if (action !== "ruled") return logLine(entry, [spoken(action), particulars(data)]);
    const stands = !undone.has(data.ruling) && place > reseated;
    const beside = stands
      ? state.inCharge && takeBack(asShown(state, game), game.path, data.ruling)
      : badge("Taken back");
    return logLine(entry, h("b", null, inWords(data)), beside);
  };
  return entries.length ? entries.map(line).reverse() : hint("Nothing has happened yet.");
}

function particulars({ number, ns, ew, accepted, side }) {
  if (ns?.tricks?.length) return ` (${number}): ${played(ns)} and ${played(ew)}`;
  if (number) return ` (${number})`;
  if (accepted != null) return accepted ? ": accepted" : ": dropped";
  return side && `: ${SIDE_INITIALS[side]}`;
}
