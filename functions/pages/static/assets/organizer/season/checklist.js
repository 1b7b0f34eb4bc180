// Members to tick, as large targets for a finger.

import { h, named } from "../../shared/dom.js";

/** `ticked` is a set of ids, which each tap changes before `onchange`. A member may have a `note`. */
export function checklist(label, members, ticked, onchange) {
  const line = ({ id, name, note }) => {
    const toggle = ({ target }) => {
      if (target.checked) ticked.add(id);
      else ticked.delete(id);
      onchange();
    };
    const box = h("input", { type: "checkbox", id: `tick-${id}`, checked: ticked.has(id), onchange: toggle });
    return h("label", null, box, named(name), note);
  };
  return h("div", { class: "checklist", role: "group", "aria-label": label }, members.map(line));
}

/** Those whose name or players have `sought` in them. */
export const matching = (members, sought) =>
  members.filter(({ name, players = [] }) => [name, ...players].join().toLowerCase().includes(sought.trim().toLowerCase()));
