// Calling the director. A call is never queued: one that arrives ten minutes late helps nobody.

import { h } from "../shared/dom.js";
import { orExplain } from "./dialog.js";

const ONE_SHORT_TRY = { tries: 1, patience: 4000 };

// A cancellation waits for its call, or it could arrive first.
let lastWord = Promise.resolve();

function signal(table, state, method, advice) {
  const { game } = table;
  const say = () => table.say(game, method, "/call", undefined, ONE_SHORT_TRY);
  const word = lastWord.then(say).then(
    () => null,
    (error) => error,
  );
  lastWord = word;
  table.call = state;
  table.onChange();
  return word.then((error) => {
    if (lastWord !== word) return;
    table.call = null;
    table.onChange();
    if (error) return orExplain(Promise.reject(error), advice);
  });
}

export function callDirector(table) {
  signal(table, "calling", "POST", "Raise a hand instead.");
  document.getElementById("director").scrollIntoView({ block: "nearest" });
}

export function director(table) {
  const { game, call } = table;
  if (!game || game.freed) return null;
  const notice = (words) => h("p", { id: "call", class: "notice", tabindex: -1 }, words);
  if (call === "cancelling") return notice("Cancelling the call…");
  if (!call && !game.called_at)
    return h(
      "button",
      { id: "call", class: "danger", onclick: () => callDirector(table) },
      "Call the director",
    );
  const cancel = () => signal(table, "cancelling", "DELETE", "The director may still come.");
  return [
    notice(call ? "Calling the director…" : "The director has been called."),
    h("button", { id: "cancel-call", onclick: cancel }, "Cancel the call"),
  ];
}
