// Small pieces that every tab is made of.

import { fill, h, named } from "../shared/dom.js";

export const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;
export const spoken = (code) => code[0].toUpperCase() + code.slice(1).replaceAll("_", " ");
export const row = (...children) => h("div", { class: "row" }, children);
export const hint = (...text) => h("p", { class: "muted" }, text);
export const namesOf = (teams) => teams.map(({ name }, place) => [place > 0 && ", ", h("b", null, named(name))]);
export const badge = (text, tone = "") => h("span", { class: `badge ${tone}` }, text);

/** Whether a round has no name but its number, as "Round 2" has and "Semi-finals" has not. */
export const isNumbered = ({ number, name }) => name === `Round ${number}`;

/** A line of a list, whose buttons go underneath where there is no room beside it. */
export const entry = (words, ...buttons) => h("div", { class: "entry wraps" }, h("div", null, words), row(buttons));

export const card = (title, ...children) =>
  h("section", { class: "card stack" }, h("h2", null, title), children);

/** Its id keeps the keyboard on it through a redraw, so one of many alike needs an `id` of its own. */
export const button = (label, onclick, attributes) =>
  h("button", { type: "button", id: label.replaceAll(" ", "-"), onclick, ...attributes }, label);

export const newTab = (label, href, look = "") =>
  h("a", { class: `button ${look}`, id: label.replaceAll(" ", "-"), href, target: "_blank" }, label);

/** A tab is called by its name, unless it has one of the `labels`. */
export const tabLinks = (state, names, current, labels = {}) =>
  names.map((name) =>
    h(
      "a",
      { id: `tab-${name}`, href: state.address({ tab: name }), "aria-current": name === current ? "page" : null },
      labels[name] ?? spoken(name),
    ),
  );

/** A tab's way to each of `rounds`. While games are called, Now shows the tables as they are, whatever their rounds. */
export function roundLinks(state, { tab, id, rounds, shown }) {
  const link = (words, round, name) => {
    const look = { class: `button ${round === shown ? "primary" : ""}`, "aria-label": name };
    return h("a", { id: `${id}-${round ?? "now"}`, href: state.address({ tab, ...(round && { round }) }), ...look }, words);
  };
  return row(
    state.isCalling && link("Now"),
    "Round",
    rounds.map(({ number }) => link(number, number, `Round ${number}`)),
  );
}

/** A heading that starts with "#" is over figures. */
export function grid(label, headings, rows) {
  const look = (column) => ({ class: headings[column][0] === "#" && "figure" });
  const head = headings.map((text, column) => h("th", look(column), text.replace("#", "")));
  const body = rows.map((cells) =>
    h(
      "tr",
      null,
      cells.map((cell, column) => h("td", look(column), cell)),
    ),
  );
  return h(
    "div",
    { class: "scrolls", id: label.replaceAll(" ", "-"), tabindex: 0 },
    h("table", { "aria-label": label }, h("thead", null, h("tr", null, head)), h("tbody", null, body)),
  );
}

export function setMasthead(title, ...rest) {
  document.title = title;
  fill(document.getElementById("masthead"), h("h1", null, named(title)), rest);
}

export async function download(api, path, filename) {
  const reply = await api.request("GET", path, { patience: 60_000 });
  const href = URL.createObjectURL(await reply.blob());
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return reply.headers;
}

export async function everyPage(api, path, key) {
  let page = await api.get(path);
  let items = page[key];
  while (page.next) {
    page = await api.get(`${path}?after=${page.next}`);
    items = items.concat(page[key]);
  }
  return items;
}
