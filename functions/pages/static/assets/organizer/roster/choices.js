// Choosing how a roster is read. Each choice gives `change` a promise of the new reading.

import { h, named } from "../../shared/dom.js";
import { isIndividual } from "../../shared/entrants.js";
import { grid } from "../parts.js";

const USES = {
  team_column: "Team",
  player1_column: "Player 1",
  player2_column: "Player 2",
  players_column: "Both players",
  order_column: "Order",
  status_column: "Status",
  group_column: "Group",
  fixed_table_column: "Fixed table",
  seed_column: "Seed",
};
// A season keeps none of these.
const PRIVATE_USES = { contact_column: "Contact", paid_column: "Paid" };
const { team_column, order_column, ...ABOUT_PLAYERS } = USES;
const USES_FOR_INDIVIDUALS = { ...ABOUT_PLAYERS, player1_column: "Player", player2_column: "A second player" };
// A name may be spread over several columns.
const ONE_PLAYER = ["player1_column", "player2_column"];
// Each partner may have a column of their own.
const SEVERAL = Object.keys(PRIVATE_USES);

const ENCODINGS = [
  ["", "Work it out"],
  ["utf-8", "Unicode (UTF-8)"],
  ["cp1252", "Western European (Windows)"],
  ["mac_roman", "Western European (Mac)"],
  ["cp850", "Western European (DOS)"],
  ["cp1250", "Central European"],
  ["cp1257", "Baltic"],
  ["cp1251", "Cyrillic"],
  ["cp1253", "Greek"],
  ["cp1254", "Turkish"],
  ["cp1255", "Hebrew"],
  ["cp1256", "Arabic"],
  ["cp1258", "Vietnamese"],
  ["cp874", "Thai"],
  ["cp932", "Japanese"],
  ["cp949", "Korean"],
  ["gb18030", "Chinese (simplified)"],
  ["big5", "Chinese (traditional)"],
];

export function choiceControls(reading, change, tournament) {
  const { outline, choices, source } = reading;
  const { sheet, encoding } = choices;
  const uses = {
    ...(isIndividual(tournament) ? USES_FOR_INDIVIDUALS : USES),
    ...(reading.state.rosterKey === "teams" && PRIVATE_USES),
  };
  const sheets = outline?.sheets ?? [];
  const list = (label, options, chosen, read) => {
    const id = `roster-${label.replaceAll(" ", "-")}`;
    const picker = select({ id }, options, chosen, (value) => change(read(value)));
    return h("div", { class: "field" }, h("label", { for: id }, label), picker);
  };
  const rows = outline?.rows.map(({ number, starts }) => [number, `Row ${number}: ${starts.join(", ")}`]);
  return [
    h(
      "div",
      { class: "fields" },
      sheets.length > 1 &&
        list(
          "Sheet",
          sheets.map((name) => [name, name]),
          outline.sheet,
          (sheet) => reading.afresh({ sheet }),
        ),
      outline &&
        list("Row of headings", [[0, "No headings"], ...rows], outline.header_row, (header_row) =>
          reading.afresh({ sheet, encoding, header_row }),
        ),
      !source.typed &&
        !sheets.length &&
        list("Encoding", ENCODINGS, encoding ?? "", (encoding) =>
          reading.afresh({ encoding: encoding || null }),
        ),
    ),
    outline && columnGrid(reading, change, uses),
  ];
}

function columnGrid(reading, change, uses) {
  const { columns, header_row, sheet } = reading.outline;
  const line = (column) => [
    [
      h("b", null, column.letter, " ", named(column.heading)),
      h("div", { class: "muted" }, named(column.examples.join(", "))),
    ],
    select(
      { id: `roster-column-${column.letter}`, "aria-label": `Read column ${column.letter} as` },
      [["", "Not read"], ...Object.entries(uses)],
      column.read_as ?? "",
      (use) => change(reading.choosing({ sheet, header_row, ...withUse(columns, column, use) })),
    ),
  ];
  return grid("Columns", ["Column", "Read as"], columns.map(line));
}

/**
 * Every use is stated, so that changing one column leaves the others as they are shown. Where no column is
 * shown as Paid, that is left unsaid, since a "Payment Status" that is read as the status also says who has paid.
 */
function withUse(columns, changed, use) {
  const rivals = use === "players_column" ? [use, ...ONE_PLAYER] : SEVERAL.includes(use) ? [] : [use];
  const displaced = ONE_PLAYER.includes(use) ? ["players_column"] : rivals;
  const kept = columns
    .filter((column) => column !== changed && !displaced.includes(column.read_as))
    .sort((one, other) => one.part - other.part);
  const chosen = [...kept, { ...changed, read_as: use }];
  const letters = (each) =>
    chosen.filter(({ read_as }) => read_as === each).map(({ letter }) => `$${letter}`);
  const showsPaid = [...columns, ...chosen].some(({ read_as }) => read_as === "paid_column");
  const stated = [...Object.keys(USES), "contact_column", ...(showsPaid ? ["paid_column"] : [])];
  return Object.fromEntries(stated.map((each) => [each, letters(each).join()]));
}

function select(attributes, options, chosen, choose) {
  const onchange = ({ target }) => choose(options[target.selectedIndex][0]);
  const option = ([value, words]) => h("option", { selected: value === chosen }, words);
  return h("select", { ...attributes, onchange }, options.map(option));
}
