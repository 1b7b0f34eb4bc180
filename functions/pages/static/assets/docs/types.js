// A JSON Schema's type and limits, in a few words.

export const resolved = (schema, schemas) => (schema.$ref ? schemas[schema.$ref.split("/").pop()] : schema);

export const choicesOf = (schema) => schema.anyOf ?? schema.oneOf ?? [];

/** "list of TeamView", "integer, or null". */
export function typeOf(schema, schemas) {
  const whole = resolved(schema, schemas);
  const of = (part) => typeOf(part, schemas);
  if ("const" in whole) return JSON.stringify(whole.const);
  if (whole.enum) return whole.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (choicesOf(whole).length) return choicesOf(whole).map(of).join(", or ");
  if (whole.prefixItems) return `[${whole.prefixItems.map(of).join(", ")}]`;
  if (whole.items && choicesOf(whole.items).length) return `list of (${of(whole.items)})`;
  if (whole.items) return `list of ${of(whole.items)}`;
  if (whole.properties) return whole.title ?? "object";
  if (whole.additionalProperties instanceof Object) return `map of names to ${of(whole.additionalProperties)}`;
  return whole.format ?? whole.type ?? "anything";
}

/** ["1 to 64", "default 5"]. */
export const limitsOf = (schema) =>
  [
    range(schema.minimum, schema.maximum, ""),
    range(schema.minLength, schema.maxLength, " characters"),
    range(schema.minItems, schema.maxItems, " items"),
    schema.pattern && `matching ${schema.pattern}`,
    ...(schema.items ? limitsOf(schema.items).map((limit) => `each ${limit}`) : []),
    ...choicesOf(schema).flatMap(limitsOf),
    "default" in schema && `default ${JSON.stringify(schema.default)}`,
  ].filter(Boolean);

function range(least, most, unit) {
  if (least == null) return most == null ? null : `at most ${most}${unit}`;
  if (most == null) return `at least ${least}${unit}`;
  return least === most ? `${least}${unit}` : `${least} to ${most}${unit}`;
}
