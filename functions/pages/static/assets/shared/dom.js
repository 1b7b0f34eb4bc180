// Building pages from elements. Text only ever becomes a text node, so a team's name cannot become markup.

/** `h("button", { class: "primary", onclick: save }, "Save")`. Children may be nested lists, or false. */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key.startsWith("aria-") && value != null) element.setAttribute(key, value);
    else if (value != null && value !== false) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...shown(children));
  return element;
}

/** Replace what is in `parent`. The keyboard stays on the element that has the same `id` as before. */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement.id;
  parent.replaceChildren(...shown(children));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** Leaves alone what has not changed, and so keeps a reader's place, focus and half-made tap. */
export function renew(parent, child) {
  if (child.isEqualNode(parent.firstChild)) return;
  const scrolled = parent.firstChild?.scrollLeft;
  fill(parent, child);
  if (scrolled) child.scrollLeft = scrolled;
}

/** A name, kept from reordering the text around it if it reads right to left. */
export const named = (name) => h("bdi", null, name);

/** A score, with a true minus sign. */
export const figure = (number) => (number == null ? "" : String(number).replace("-", "−"));

/** What the page's link says after the "#", which the browser never sends. */
export const link = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

const shown = (children) => children.flat(Infinity).filter((child) => child != null && child !== false);
