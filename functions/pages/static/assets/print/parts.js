// What several sheets are made of.

import { isOnlyHere } from "../shared/api.js";
import { h, named } from "../shared/dom.js";

const CODES_A_REQUEST = 64;

/** The tournament's name, small, at the top of a piece of paper. */
export const masthead = (tournament) => h("p", { class: "masthead" }, "♠\uFE0E ", named(tournament.name));

export const warnIfOutOfReach = (url) =>
  isOnlyHere(url) &&
  h("p", { class: "notice screen-only", role: "alert" },
    "These codes open only on this computer. For phones, the server must be on the hall's Wi-Fi, by a double-click or --lan.",
  );

export const column = (label, style) => h("th", { scope: "col", class: style }, label);

export const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

export const inBatches = (items, size) =>
  upTo(Math.ceil(items.length / size)).map((batch) => items.slice((batch - 1) * size, batch * size));

export async function qrCodes(api, urls) {
  const codes = [];
  for (const links of inBatches(urls, CODES_A_REQUEST)) codes.push(...(await api.send("POST", "/qr", { links })).codes);
  return codes;
}

/** Pieces to cut apart. A printer may break the page between rows, and nowhere else. */
export const twoAcross = (pieces) => inBatches(pieces, 2).map((pair) => h("div", { class: "pair" }, pair));
