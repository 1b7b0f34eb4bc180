// The rule sheet, in the server's own words.

import { h } from "./dom.js";

/** `level` is the tag for the sections' headings. */
export const ruleSections = ({ sections }, level) =>
  sections
    .filter(({ rules }) => rules.length)
    .map(({ heading, rules }) => h("section", null, h(level, null, heading), h("ul", null, rules.map((rule) => h("li", null, rule)))));
