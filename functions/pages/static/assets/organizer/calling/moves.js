// Overruling the queue: calling or moving a game by hand, holding it back, and closing a table.

import { h } from "../../shared/dom.js";
import { isOnSide } from "../../shared/seats.js";
import { SIDES } from "../../shared/sides.js";
import { asShown } from "../as-shown.js";
import { REASON, choice } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { button, card, row } from "../parts.js";
import { sideOptions } from "../seats.js";
import { versus } from "../where.js";

const pathOf = ({ round, table }) => `/rounds/${round}/games/${table}`;
const placing = (game, place) => ["PUT", `${pathOf(game)}/place`, place];

/** One of many alike, so its name says which game it is for. `list` tells apart the same button in two places. */
function gameButton(words, game, act, list = "hall") {
  const id = [list, words.replaceAll(" ", "-"), game.round, game.table].join("-");
  return button(words, act, { id, "aria-label": `${words}: ${game.ns.team.name} against ${game.ew.team.name}` });
}

export function freeTables({ tables, playing, closed_tables }) {
  const taken = new Set([...closed_tables, ...playing.map(({ at_table }) => at_table)]);
  return Array.from({ length: tables }, (_, place) => place + 1).filter((table) => !taken.has(table));
}

/** On a game's own page, which has Forfeit among its rulings. */
export function placeCard(state, { round, table }) {
  const listed = state.isCalling && [...state.queue.playing, ...state.queue.waiting];
  const entry = listed && listed.find((each) => each.round === round && each.table === table);
  const moves = entry ? movesFor(state, entry) : [];
  return moves.length > 0 && card(entry.at_table ? "Its table" : "In the queue", row(moves));
}

/** The buttons for a game of the queue's, whether it is playing or waiting. */
export function movesFor(state, game) {
  if (!state.inCharge || game.status === "final") return [];
  if (game.at_table)
    return [
      gameButton("Move", game, () => toTable(state, game, "Move the game")),
      !game.hands && sendBackButton(state, game),
    ];
  const hold = (held) => () => state.press(...placing(game, { at_table: null, held }));
  return [
    freeTables(state.queue).length > 0 && gameButton("Call", game, () => toTable(state, game, "Call the game")),
    game.held ? gameButton("Release", game, hold(false)) : gameButton("Hold back", game, hold(true)),
  ];
}

function toTable(state, game, label) {
  const free = freeTables(state.queue).map((table) => [table, `Table ${table}`]);
  if (!free.length) return explainNoFreeTable();
  ask(label, {
    about: h("p", null, versus(game), game.at_table && ". It keeps its hands and its clock. The players scan the new table’s card."),
    fields: [choice("at_table", "To", free)],
    label,
    submit: (place) => state.send(...placing(game, place)),
  });
}

function explainNoFreeTable() {
  ask("No table is free", {
    about:
      "Press Pause, so that no game is called. Then add a table, reopen one, or send back a game that has no hand. " +
      "Move this game there, and press Resume.",
    label: "Done",
    cancel: null,
    submit() {},
  });
}

export const sendBackButton = (state, game, list) => gameButton("Send back", game, () => sendBack(state, game), list);

function sendBack(state, game) {
  const until = [
    [false, "The other games that are ready have been called"],
    [true, "I release it"],
  ];
  ask("Send the game back to the queue", {
    about: h("p", null, versus(game), ` gives up table ${game.at_table}. Its clock starts afresh when it is called again.`),
    fields: [choice("held", "It waits until", until, { wide: true })],
    label: "Send it back",
    submit: ({ held }) => state.send(...placing(game, { at_table: null, held })),
  });
}

export function forfeitButton(state, game, list) {
  const absent = SIDES.filter((side) => game.absent?.some((id) => isOnSide(game[side], id)));
  const sides = [...sideOptions(state, game), ["both", `Both ${state.words.sides}`]];
  function forfeit() {
    const path = pathOf(game);
    const { send } = asShown(state, { ...game, version: state.game(game.round, game.table)?.version ?? 0, path });
    ask("Forfeit", {
      about: h("p", null, game.round_name, ": ", versus(game)),
      fields: [choice("side", "Who forfeits", sides), REASON],
      values: { side: absent.length > 1 ? "both" : absent[0], reason: game.hands ? "" : "Did not come to the table" },
      label: "Give the ruling",
      submit: (values) => send("POST", `${path}/rulings`, { kind: "forfeit", ...values }),
    });
  }
  return state.inCharge && game.status !== "final" && gameButton("Forfeit", game, forfeit, list);
}

export function closeButton(state, table) {
  const closed = !state.queue.closed_tables.includes(table);
  const words = closed ? "Close table" : "Reopen table";
  const about = { id: `close-table-${table}`, "aria-label": `${words} ${table}` };
  return state.inCharge && button(words, () => state.press("PATCH", `/tables/${table}`, { closed }), about);
}

export function hereButton(state, words, { id, name }, absent) {
  const about = { id: `${absent ? "away" : "here"}-${id}`, "aria-label": `${words}: ${name}` };
  return state.may("scorer") && button(words, () => state.press("PATCH", `/teams/${id}`, { absent }), about);
}
