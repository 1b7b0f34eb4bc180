// What the server warns of or refuses. A remedy, `{ label, act }`, is shown as a button beside it.

import { Unreachable } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";

const warnings = new Map();
let refusal = null;

export const notice = (text, tone = "", remedies = []) =>
  h("p", { class: `notice ${tone}` }, text, remedies.map(remedyButton));

function remedyButton({ label, act }) {
  async function onclick({ target }) {
    target.disabled = true;
    target.closest("dialog")?.close();
    await Promise.resolve().then(act).catch(showRefusal);
    target.disabled = false;
  }
  return h("button", { type: "button", onclick }, label);
}

/** After a change that was accepted. Each is `{ text, remedies, holds() }`, and stays for as long as it holds. */
export function showWarnings(fresh) {
  refusal = null;
  for (const warning of fresh) warnings.set(warning.text, warning);
  draw();
}

export function showRefusal(error) {
  refusal = error;
  draw();
}

/** After the server has answered a look, which may itself have found `fresh` warnings. */
export function reviewNotices(fresh) {
  for (const warning of fresh) warnings.set(warning.text, warning);
  for (const each of document.querySelectorAll("form .unreachable"))
    each.replaceWith(notice("The server is back. Press again: nothing will count twice."));
  const lapsed = [...warnings.values()].filter((warning) => !warning.holds());
  for (const { text } of lapsed) warnings.delete(text);
  if (refusal instanceof Unreachable) showRefusal(null);
  else if (lapsed.length || fresh.length) draw();
}

export function clearNotices() {
  warnings.clear();
  showRefusal(null);
}

function draw() {
  const said = [...warnings.values()].map(({ text, remedies }) => notice(text, "", remedies));
  if (refusal) said.unshift(notice(refusal.message, "bad", refusal.remedies));
  const dismiss = h("button", { onclick: clearNotices }, "Dismiss");
  const all = said.length > 0 && [h("div", { class: "stack", tabindex: 0 }, said), dismiss];
  fill(document.getElementById("notices"), all);
}
