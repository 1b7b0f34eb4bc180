// Calling the director. A call is never queued: one that arrives ten minutes late helps nobody.

import { h } from "../shared/dom.js";
import { orExplain } from "./dialog.js";

export const callDirector = (table) =>
  orExplain(table.say(table.game, "POST", "/call"), "Raise a hand instead.");

export function director(table) {
  if (!table.game) return null;
  if (table.game.called_at)
    return h("p", { id: "call", class: "notice", tabindex: -1 }, "The director has been called.");
  return h(
    "button",
    { id: "call", class: "danger", onclick: () => callDirector(table) },
    "Call the director",
  );
}
