// Typed or pasted lines, as a file that the server can read in only one way.

export const isPasted = (typed) => typed.includes("\t");

/** Quotation marks count only around a whole cell, so that a name such as `"Ace" High` keeps its own. */
export function asFile(typed) {
  const separator = isPasted(typed) ? "\t" : ",";
  const cell = new RegExp(`(?: *"((?:[^"]|"")*)" *|([^${separator}\n]*))(${separator}|\n)`, "g");
  const quoted = (_, inQuotes, plain, end) => `"${inQuotes ?? plain.replaceAll('"', '""')}"${end}`;
  return new Blob([`sep=${separator}\n`, `${typed}\n`.replace(cell, quoted)]);
}
