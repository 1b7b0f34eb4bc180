// What both overlays are made of.

import { h, named } from "../shared/dom.js";

const FINISHED_SECONDS = 60;

/** A stream may be left running long after the prizes. */
export const restSecondsAt = (tournament) => (tournament?.status === "finished" ? FINISHED_SECONDS : 0);

export const nameCell = (name) => h("th", { class: "name", scope: "row" }, named(name));

export const panelOf = ({ title, aside, rows = [], note }) =>
  h(
    "div",
    null,
    h("header", null, h("h1", null, title), aside && h("span", { id: "aside" }, aside)),
    rows.length > 0 && h("table", null, h("tbody", null, rows)),
    note && h("p", { id: "note" }, note),
  );
