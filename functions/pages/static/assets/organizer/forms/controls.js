// A control is `{ element, read(path) }`. Reading marks each element with its path in the request, such as
// "stages[1].teams", which is how the server names a field at fault. A list also gives `read` the item before.

import { fill, h, named } from "../../shared/dom.js";
import { inLocalTime } from "../clocks.js";

const MOST_MINUTES = 24 * 60;

let made = 0;

export function control(field, value) {
  const { element, read } = KINDS[field.kind](field, value);
  if (field.key) element.dataset.key = field.key;
  return {
    element,
    read(path = "", previous) {
      if (!["folded", "aside"].includes(field.kind)) element.dataset.path = path;
      return read(path, previous) ?? field.empty;
    },
  };
}

const within = (path, key) => (path && key ? `${path}.${key}` : path || key);
const press = (label, onclick, more) => h("button", { type: "button", onclick, ...more }, label);
const focusIn = (element) => element.querySelector("input, select, button")?.focus();
const framed = (label, ...children) =>
  h("fieldset", { class: "stack wide" }, label && h("legend", null, label), children);

// What is no number goes as it was typed, for the server to refuse.
function asNumber(typed, scale) {
  const figure = Number(typed.replace("−", "-"));
  if (!Number.isFinite(figure)) return typed;
  return scale ? Math.round(figure * scale) : figure;
}

function labelled(field, input, read) {
  input.id = `field-${++made}`;
  const hint = field.hint && h("small", { class: "muted", id: `${input.id}-hint` }, field.hint);
  if (hint) input.setAttribute("aria-describedby", hint.id);
  const label = h("label", { for: input.id }, named(field.label));
  return {
    element: h("div", { class: `field ${field.kind} ${field.wide ? "wide" : ""}` }, label, input, hint),
    read,
  };
}

function box(field, shown, parse, tag = "input") {
  const input = h(tag, { autocomplete: "off", dir: "auto", type: field.secret && "password" });
  input.value = shown ?? "";
  return labelled(field, input, () =>
    input.value.trim() ? parse(input.value.trim(), input.value) : undefined,
  );
}

function members(fields, value) {
  const parts = fields.map((field) => [
    field,
    control(field, field.key == null ? value : value?.[field.key]),
  ]);
  const element = h(
    "div",
    { class: "fields" },
    parts.map(([, part]) => part.element),
  );
  const read = (path = "", previous) => {
    const values = {};
    for (const [field, part] of parts) {
      part.element.hidden = field.when?.(values, previous) === false;
      if (part.element.hidden) continue;
      if (field.key == null) Object.assign(values, part.read(path));
      else values[field.key] = part.read(within(path, field.key));
    }
    return values;
  };
  return { element, read };
}

/** The fields of a whole form. Reading them also shows those that apply, so every edit does. */
export function allControls(fields, values) {
  const whole = control({ kind: "group", fields }, values);
  for (const event of ["input", "change", "click"]) whole.element.addEventListener(event, () => whole.read());
  whole.read();
  return whole;
}

/** Controls that come and go. `adder` takes the keyboard when one goes. */
function removable(adder) {
  const parts = [];
  const element = h("div", { class: "stack" });
  const add = (field, value) => {
    const part = { key: field.key, ...control(field, value) };
    const remove = () => {
      parts.splice(parts.indexOf(part), 1);
      line.remove();
      adder.focus();
    };
    const line = h(
      "div",
      { class: "item" },
      part.element,
      press("✕", remove, { "aria-label": `Remove: ${field.label}` }),
    );
    parts.push(part);
    element.append(line);
    return line;
  };
  return { parts, element, add };
}

/** What is typed in an item's box for `key` goes into those of the later items that agreed with it. */
function handDown(list, key) {
  let followers = [];
  list.addEventListener("focusin", ({ target }) => {
    const boxes = [...list.querySelectorAll(`[data-key="${key}"] input`)];
    const later = boxes.includes(target) ? boxes.slice(boxes.indexOf(target) + 1) : [];
    followers = later.filter(({ value }) => value === target.value);
  });
  list.addEventListener("input", ({ target }) => {
    for (const follower of followers) follower.value = target.value;
  });
}

const KINDS = {
  text: (field, value) => box(field, value, String),
  lines: (field, value) => box(field, value, (_, whole) => whole, "textarea"),
  number: (field, value) => box(field, value === field.empty ? "" : value, (typed) => asNumber(typed)),
  several: (field, value) =>
    box(field, value?.join(" "), (typed) =>
      typed
        .toUpperCase()
        .match(/[^\s,+]+/g)
        ?.map((each) => asNumber(each)),
    ),

  // The server counts in seconds, so its words for a limit would not fit the box.
  minutes(field, value) {
    const shown = typeof value === "number" ? +(value / 60).toFixed(3) : value;
    const { element, read } = box(field, shown, (typed) => asNumber(typed, 60));
    const least = field.signed ? -MOST_MINUTES * 60 : Number(!field.mayBeZero);
    const range = `Give a number of minutes, ${least > 0 ? "above 0 and " : ""}up to 1,440 (a day).`;
    return {
      element,
      read() {
        const seconds = read();
        const fits = seconds === undefined || (seconds >= least && seconds <= MOST_MINUTES * 60);
        element.dataset.outOfRange = fits ? "" : range;
        return seconds;
      },
    };
  },

  // "1,000" could be a thousand or one, so it goes as it was typed, for the server to refuse.
  amount(field, value) {
    const inCents = (typed) => {
      const [, whole, part = ""] = typed.match(/^\p{Sc}?\s*(\d{0,7})(?:[.,](\d\d?))?\s*\p{Sc}?$/u) ?? [];
      return whole || part ? 100 * Number(whole) + Number(part.padEnd(2, "0")) : typed;
    };
    const { element, read } = box(field, value ? (value / 100).toFixed(value % 100 ? 2 : 0) : "", inCents);
    element.querySelector("input").inputMode = "decimal";
    element.dataset.outOfRange = "Give an amount such as 20 or 12.50, up to a million.";
    return { element, read };
  },

  moment(field, value) {
    const input = h("input", { type: "datetime-local" });
    if (value) input.value = inLocalTime(value).slice(0, 16);
    return labelled(field, input, () => (input.value ? inLocalTime(input.value) : undefined));
  },

  file(field) {
    const input = h("input", { type: "file" });
    return labelled(field, input, () => input.files[0]);
  },

  tick(field, value) {
    const input = h("input", { type: "checkbox", checked: Boolean(value) });
    return labelled(field, input, () => input.checked);
  },

  choice(field, value) {
    const option = ([each, words], place) => h("option", { value: place, selected: each === value }, words);
    const select = h("select");
    const offerAll = () => select.length < field.options.length && fill(select, field.options.map(option));
    // A large hall's pairing has hundreds of lists of hundreds of teams, so each waits until it is used.
    const chosen = Math.max(
      0,
      field.options.findIndex(([each]) => each === value),
    );
    if (field.options.length > 64) select.append(option(field.options[chosen], chosen));
    else offerAll();
    for (const event of ["focus", "pointerdown"]) select.addEventListener(event, offerAll);
    return labelled(field, select, () => field.options[select.value]?.[0]);
  },

  group(field, value) {
    const inner = members(field.fields, value ?? field.fresh);
    if (!field.optional)
      return { element: framed(field.bare ? null : field.label, inner.element), read: inner.read };
    const on = KINDS.tick({ kind: "tick", label: field.label }, value);
    const follow = () => (inner.element.hidden = !on.read());
    on.element.addEventListener("change", follow);
    follow();
    return {
      element: framed(null, on.element, inner.element),
      read: (path) => (on.read() ? inner.read(path) : null),
    };
  },

  aside: ({ element }) => ({ element, read() {} }),

  folded(field, value) {
    const { element, read } = members(field.fields, value);
    return { element: h("details", { class: "wide" }, h("summary", null, field.label), element), read };
  },

  list(field, values) {
    const fresh = () => (typeof field.fresh === "function" ? field.fresh(parts.at(-1)?.read()) : field.fresh);
    const adder = press(`Add ${field.item.label.toLowerCase()}`, () => focusIn(add(field.item, fresh())));
    const { parts, element, add } = removable(adder);
    for (const value of values ?? []) add(field.item, value);
    for (const key of field.handedDown ?? []) handDown(element, key);
    const read = (path) =>
      parts.reduce((items, part, place) => [...items, part.read(`${path}[${place}]`, items.at(-1))], []);
    return { element: framed(field.label, element, h("div", null, adder)), read, parts };
  },

  byName(field, values) {
    const before = Object.entries(values ?? {});
    const rows = before.filter(([, value]) => value).map(([name, value]) => ({ name, value }));
    const { element, parts } = KINDS.list(field, rows);
    const entry = (part, path) => {
      const row = `${path}[]`;
      const { name = "", value } = part.read(row);
      for (const inner of part.element.querySelectorAll("[data-path]")) {
        inner.dataset.path = inner.dataset.path.replace(`${row}.value`, () => within(path, name));
      }
      return [name, value];
    };
    const removed = before.map(([name]) => [name, null]);
    return {
      element,
      read: (path) => Object.fromEntries([...removed, ...parts.map((part) => entry(part, path))]),
    };
  },

  some(field, values) {
    const picker = h(
      "select",
      { "aria-label": field.label },
      h("option", { value: "" }, `${field.label}…`),
      field.fields.map(({ key, label }) => h("option", { value: key }, label)),
    );
    const { parts, element, add } = removable(picker);
    const pick = () => {
      const picked = field.fields.find(({ key }) => key === picker.value);
      if (picked && !parts.some(({ key }) => key === picked.key)) focusIn(add(picked));
    };
    for (const each of field.fields) if (values && each.key in values) add(each, values[each.key]);
    const entries = (path) => parts.map((part) => [part.key, part.read(within(path, part.key))]);
    return {
      element: framed(null, element, h("div", { class: "row" }, picker, press("Add rule", pick))),
      read: (path) => (parts.length ? Object.fromEntries(entries(path)) : null),
    };
  },
};
