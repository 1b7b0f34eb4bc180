// What the server warns of or refuses. A warning stays until it is dismissed.

import { fill, h } from "../shared/dom.js";

const warnings = new Set();
let refusal = null;

export const notice = (text, tone = "") => h("p", { class: `notice ${tone}` }, text);

export function showWarnings(reply) {
  refusal = null;
  for (const { detail } of reply?.warnings ?? reply?.game?.warnings ?? []) warnings.add(detail);
  draw();
}

export function showRefusal(error) {
  refusal = error.message;
  draw();
}

export function clearNotices() {
  warnings.clear();
  showWarnings(null);
}

function draw() {
  const said = [refusal && notice(refusal, "bad"), ...[...warnings].map((each) => notice(each))].filter(
    Boolean,
  );
  const dismiss = h("button", { onclick: clearNotices }, "Dismiss");
  const all = said.length > 0 && [h("div", { class: "stack", tabindex: 0 }, said), dismiss];
  fill(document.getElementById("notices"), all);
}
