// An example, as a command to paste into a shell, and what comes back.

import { h } from "../shared/dom.js";
import { code, prose } from "./text.js";

/** Each example's step, and the route that it is under. */
export const stepsOf = (routes) =>
  new Map(routes.flatMap((route) => (route["x-examples"] ?? []).map(({ step }) => [step, route])));

export const exampleView = ({ step, summary, body, reply }, route, steps) => [
  h("h3", null, `Example: step ${step}`),
  prose(summary),
  h("pre", null, code(command(route, body))),
  Object.keys(reply).length > 0 && [prose("The reply includes:"), h("pre", null, code(oneLine(reply)))],
  steps.has(step + 1) && h("p", null, stepLink(step + 1, steps)),
];

export function stepLink(step, steps) {
  const { operationId, summary } = steps.get(step);
  return h("a", { href: `#${operationId}` }, `Go to step ${step}: ${summary}`);
}

const oneLine = (value) => JSON.stringify(value, null, 1).replace(/\n\s*/g, " ");

function command({ method, path }, body) {
  const address = path.replace(/{(tournament|season|night)}/g, (_, id) => `$${id.toUpperCase()}`).replace(/{\w+}/g, "1");
  return [
    `curl -X ${method.toUpperCase()} "$BASE${address}"`,
    '-H "Authorization: Bearer $TOKEN"',
    ...(body ? ['-H "Content-Type: application/json"', `-d '${oneLine(body).replace(/'/g, "'\\''")}'`] : []),
  ].join(" \\\n  ");
}
