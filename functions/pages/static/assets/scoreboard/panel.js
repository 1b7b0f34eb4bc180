// A titled part of the board that shows one page at a time.
// Its subject is `{key, title, pages, page(index), note?, home?}`; `home` is a page that is worth coming back to.

import { h, renew } from "../shared/dom.js";

const TURNS_BETWEEN_VISITS_HOME = 4;

export class Panel {
  #heading = h("h2");
  #pager = h("div", { class: "pager" });
  #note = h("p", { class: "note" });
  #body = h("div", { class: "page" });
  #subject;
  #byHand;
  #index = 0;
  #turns = 0;
  #isHome = false;

  constructor(key) {
    const top = h("div", { class: "top" }, this.#heading, this.#pager);
    this.element = h("section", { id: key, class: "panel" }, top, this.#note, this.#body);
  }

  show(subject, byHand) {
    [this.#subject, this.#byHand] = [subject, byHand];
    if (this.#index >= subject.pages) this.#index = 0;
    this.#draw();
  }

  turn() {
    const { pages, home } = this.#subject;
    const isLong = home != null && pages > TURNS_BETWEEN_VISITS_HOME;
    this.#isHome = isLong && ++this.#turns % (TURNS_BETWEEN_VISITS_HOME + 1) === 0;
    if (this.#isHome) this.#draw();
    else this.#move(1);
  }

  /** After a turn, whether every page has been shown. */
  get isAtStart() {
    return this.#index === 0 && !this.#isHome;
  }

  #move(step) {
    this.#isHome = false;
    this.#index = (this.#index + step + this.#subject.pages) % this.#subject.pages;
    this.#draw();
  }

  #draw() {
    const { key, title, pages, page, note, home } = this.#subject;
    const index = this.#isHome ? (home ?? 0) : this.#index;
    const button = (step, label, sign) =>
      this.#byHand &&
      h("button", { id: `${key}${step}`, "aria-label": label, onclick: () => this.#move(step) }, sign);
    const pager = [button(-1, "Previous page", "‹"), `${index + 1} / ${pages}`, button(1, "Next page", "›")];
    this.#heading.textContent = title;
    this.#note.textContent = note ?? "";
    renew(this.#pager, h("div", { class: "row" }, pages > 1 && pager));
    renew(this.#body, page(index));
  }
}

/** Deals `items` into pages of `columns` by `rows`. `column` makes an element of one column's items. */
export function paged(items, { columns, rows }, column, whenEmpty) {
  const page = (index) => {
    if (!items.length) return h("p", { class: "empty" }, whenEmpty);
    const starts = Array.from({ length: columns }, (_, place) => (index * columns + place) * rows);
    const shares = starts.map((start) => items.slice(start, start + rows)).filter((share) => share.length);
    return grid({ columns, rows }, shares.map(column));
  };
  return { pages: Math.max(1, Math.ceil(items.length / (columns * rows))), page };
}

/** A page's columns, which the wall sizes to hold so many `rows`. */
export function grid({ columns, rows }, content) {
  const element = h("div", { class: columns > 1 ? "columns dense" : "columns" }, content);
  element.style.setProperty("--columns", columns);
  element.style.setProperty("--rows", rows);
  return element;
}
