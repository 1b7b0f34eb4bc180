// Questions that need an answer before anything else is done.

import { Refused } from "../shared/api.js";
import { h } from "../shared/dom.js";

/** `choices` maps each answer to its button's words. Gives the answer, or "" if the dialog is dismissed. */
export function ask(question, detail, choices) {
  const button = ([answer, words]) => h("button", { onclick: () => dialog.close(answer) }, words);
  const dialog = h(
    "dialog",
    { "aria-label": question },
    h(
      "div",
      { class: "stack" },
      h("h2", null, question),
      h("p", null, detail),
      Object.entries(choices).map(button),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    }),
  );
}

/** Wait for something said to the server, and tell the players if it failed. Gives its reply, or null. */
export async function orExplain(saying, advice = "Try again in a moment.") {
  try {
    return await saying;
  } catch (error) {
    if (error.code === "stale")
      await ask("The game has just changed", "Check the sheet, then try again.", { "": "OK" });
    else if (error instanceof Refused) await ask("That could not be done", error.message, { "": "OK" });
    else await ask("No connection", `The server did not answer. ${advice}`, { "": "OK" });
    return null;
  }
}
