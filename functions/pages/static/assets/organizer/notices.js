// What the server warns of or refuses. A remedy, `{ label, act }`, is shown as a button beside it.

import { Unreachable } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";

let warnings = [];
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

/** After a change that was accepted. Each warning stays while it `holds()`, or until a newer one has its `topic`. */
export function showWarnings(fresh) {
  refusal = null;
  add(fresh);
  draw();
}

export function showRefusal(error) {
  refusal = error;
  draw();
}

/** After the server has answered a look, which may itself have found `fresh` warnings. */
export function reviewNotices(fresh) {
  add(fresh);
  for (const each of document.querySelectorAll("form .unreachable"))
    each.replaceWith(notice("The server is back. Press again: nothing will count twice."));
  const lapsed = warnings.filter((warning) => !warning.holds());
  warnings = warnings.filter((warning) => !lapsed.includes(warning));
  if (refusal instanceof Unreachable) showRefusal(null);
  else if (lapsed.length || fresh.length) draw();
}

export function clearNotices() {
  warnings = [];
  showRefusal(null);
}

function add(fresh) {
  const topics = new Set(fresh.map(({ topic }) => topic));
  warnings = [...warnings.filter(({ topic }) => !topics.has(topic)), ...fresh];
}

/** Results come first, and the rounds drawn again share the last line: a phone has room for few. */
function inOrder() {
  const redrawn = warnings.filter(({ code }) => code === "round_redrawn");
  const others = warnings.filter((each) => !redrawn.includes(each)).sort((a, b) => b.isOnResult - a.isOnResult);
  if (redrawn.length < 2) return [...others, ...redrawn];
  const rounds = redrawn.map(({ round }) => round).sort((a, b) => a - b);
  const advice = redrawn.every(({ isCalled }) => isCalled) ? "" : " Tell the tables.";
  const text = `Rounds ${rounds.slice(0, -1).join(", ")} and ${rounds.at(-1)} are drawn again.${advice}`;
  return [...others, { text }];
}

function draw() {
  const said = inOrder().map(({ text, remedies }) => notice(text, "", remedies));
  if (refusal) said.unshift(notice(refusal.message, "bad", refusal.remedies));
  const dismiss = h("button", { onclick: clearNotices }, "Dismiss");
  const all = said.length > 0 && [h("div", { class: "stack", tabindex: 0 }, said), dismiss];
  fill(document.getElementById("notices"), all);
}
