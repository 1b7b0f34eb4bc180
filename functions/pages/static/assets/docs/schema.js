// A JSON Schema as a list of fields, each of which unfolds if it has fields of its own.

import { h } from "../shared/dom.js";
import { choicesOf, limitsOf, resolved, typeOf } from "./types.js";
import { fold, prose } from "./text.js";

export const fieldView = (name, schema, schemas, marks) =>
  schemaView([h("code", { class: "name" }, name), marks.filter(Boolean).map(mark)], schema, schemas, false);

export function schemaView(label, schema, schemas, open) {
  const limits = limitsOf(schema).join(", ");
  const line = [
    label,
    " ",
    h("span", { class: "type" }, typeOf(schema, schemas)),
    limits && h("span", { class: "limits" }, ` · ${limits}`),
  ];
  const shapes = shapesIn(schema, schemas);
  return h("div", { class: "field" },
    shapes.length ? fold({ open }, line, () => inside(shapes, schemas)) : h("div", null, line),
    prose(schema.description),
  );
}

const mark = (word) => [" ", h("span", { class: `mark ${word}` }, word)];

/** The objects that a value may be or hold, through any lists, maps and choices. */
function shapesIn(schema, schemas) {
  const whole = resolved(schema, schemas);
  if (whole.properties) return Object.keys(whole.properties).length ? [whole] : [];
  const parts = [choicesOf(whole), whole.prefixItems, whole.items, whole.additionalProperties];
  return parts.flat().flatMap((part) => (part instanceof Object ? shapesIn(part, schemas) : []));
}

const inside = (shapes, schemas) =>
  shapes.length === 1
    ? fieldsOf(shapes[0], schemas)
    : shapes.map((shape) => schemaView(null, { ...shape, description: null }, schemas, false));

const fieldsOf = ({ description, properties, required = [] }, schemas) => [
  prose(description),
  Object.entries(properties).map(([name, field]) =>
    fieldView(name, field, schemas, [required.includes(name) && "required"]),
  ),
];
