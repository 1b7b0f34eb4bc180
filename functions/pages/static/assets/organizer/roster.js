// Entering teams, typed, pasted or from a file. Nothing is stored until its preview is accepted.

import { fill, h, named } from "../shared/dom.js";
import { file, folded, lines, text, tick } from "./forms/fields.js";
import { ask, form } from "./forms/form.js";
import { notice } from "./notices.js";
import { card, count, grid, hint } from "./parts.js";

const PATIENT = { patience: 60_000 };
const HEADING =
  /^(team( name)?|name|(first|last) name|players?( ?[12])?( name)?|e-?mail|timestamp|order #)$/i;

const BARE_LINES = { header_row: 0, team_column: "A", player1_column: "B", player2_column: "C" };

const FIELDS = [
  lines("typed", "Type or paste teams", {
    wide: true,
    hint: "One a line, with its players if you like: Aces, Ann, Bob. Or paste a spreadsheet with its headings.",
  }),
  file("upload", "Or upload a CSV or Excel file", { wide: true }),
  folded("How to read a spreadsheet", [
    tick("pair_singles", "Pair people who have no partner", { wide: true }),
    text("team_column", "Team column", { hint: "A heading or a letter." }),
    text("player1_column", "Player 1 column"),
    text("player2_column", "Player 2 column"),
    text("order_column", "Order column"),
    text("status_column", "Status column"),
    text("group_column", "Group column"),
    text("fixed_table_column", "Fixed table column"),
    text("header_row", "Row of headings", { hint: "0 if there is none." }),
    text("sheet", "Sheet"),
    text("encoding", "Encoding"),
  ]),
];

export function rosterEntry(state) {
  const holder = h("div");
  const reset = () => fill(holder, form({ fields: FIELDS, label: "Preview", submit }));

  async function submit({ typed, upload, ...choices }) {
    if (!typed && !upload) throw new Error("Type a team or choose a file first.");
    if (typed && upload) throw new Error("There are both typed teams and a file. Enter one, then the other.");
    const query = new URLSearchParams(Object.entries(choices).filter(([, value]) => value));
    const body = upload ?? asSheet(typed, query);
    const found = await state.api.send("POST", `/teams?dry_run=true&${query}`, body, PATIENT);
    ask("Check the teams", {
      about: preview(found),
      label: `Enter ${count(found.teams.length, "team")}`,
      submit: () => state.send("POST", `/teams?${query}`, body, PATIENT),
      then: reset,
    });
  }

  reset();
  return card("Add teams", holder);
}

/** Lines with no headings are a team and its players. `query` is told so. */
function asSheet(typed, query) {
  const isPasted = typed.includes("\t");
  const rows = typed
    .trim()
    .split("\n")
    .map((line) => line.split(isPasted ? "\t" : ","));
  const isTold = [...query.keys()].some((key) => key.endsWith("_column") || key === "header_row");
  const hasHeadings = (isPasted && rows[0].length > 3) || rows[0].some((cell) => HEADING.test(cell.trim()));
  if (isTold || hasHeadings) return new Blob([typed]);
  for (const [key, value] of Object.entries(BARE_LINES)) query.set(key, value);
  // Every row gets all three columns, so that the server finds them, and counts rows as they were typed.
  const cell = (text = "") => `"${text.trim().replaceAll('"', '""')}"`;
  const csv = rows.map(([team, first, ...rest]) => [team, first, rest.join()].map(cell).join());
  // The empty row keeps a single line from being taken for JSON.
  return new Blob([[...csv, ",,"].join("\n")]);
}

function preview({ teams, singles = [], warnings, columns }) {
  const read = [columns?.team, columns?.players].flat(3).filter(Boolean);
  const list = (names) => names.map((name, place) => [place > 0 && ", ", named(name)]);
  return [
    warnings.map(({ detail }) => notice(detail)),
    singles.length > 0 &&
      notice(["With no partner, so not entered: ", list(singles.map(({ name }) => name))]),
    grid(
      "New teams",
      ["Team", "Players"],
      teams.map((team) => [named(team.name), list(team.players)]),
    ),
    columns?.header_row > 0 && hint("Columns read: ", list(read)),
  ];
}
