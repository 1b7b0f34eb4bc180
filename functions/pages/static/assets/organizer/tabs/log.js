// The log of the day, latest first.

import { fill, h, named } from "../../shared/dom.js";
import { logLine } from "../log.js";
import { badge, card, everyPage, hint } from "../parts.js";
import { subjectOf, takeBack } from "../rulings.js";

export default function logTab(state) {
  let entries = [];
  const search = h("input", { type: "search", id: "log-search", "aria-label": "Search the log", placeholder: "Search" });
  const list = h("div", { class: "stack" });
  search.addEventListener("input", () => draw(entries));

  function draw(loaded) {
    entries = loaded;
    const wanted = search.value.trim().toLowerCase();
    const found = entries.filter(({ text, reason }) => `${text} ${reason ?? ""}`.toLowerCase().includes(wanted));
    fill(list, found.length ? found.map(line).reverse() : hint("Nothing so far."));
  }

  function line(entry) {
    const { action, text, round, table, ruling } = entry;
    const words = h(action === "ruled" ? "b" : "span", null, named(text));
    const href = table && state.address({ tab: "game", round, table });
    return logLine(entry, href ? h("a", { href }, words) : words, action === "ruled" && standing(ruling, text));
  }

  function standing(ruling, text) {
    const { id, taken_back, replaced } = ruling;
    if (taken_back) return badge("Taken back");
    const undoing = state.inCharge && takeBack(state, subjectOf(ruling), id, () => named(text));
    return h("div", null, replaced && badge("Replaced"), undoing);
  }

  return { element: card("Log of the day", search, list), load: () => everyPage(state.api, "/log", "entries"), draw };
}
