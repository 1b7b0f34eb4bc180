// The hall while games are called: each table with the game that is there now, and the queue beside them.

import { fill, h } from "../../shared/dom.js";
import { absorbSecondTap } from "../../shared/double-tap.js";
import { clockFace } from "../../shared/time.js";
import { countdown, hasPassed } from "../clocks.js";
import { badge, hint, row } from "../parts.js";
import { concernsOf, labelsOf, progressOf, scoreLines } from "../tiles.js";
import { gameAddress } from "../where.js";
import { closeButton, forfeitButton, movesFor } from "./moves.js";
import { queueView } from "./queue.js";

export function hallView(state) {
  const tables = h("section", { class: "tables", "aria-label": "Tables" });
  const queue = queueView(state);

  function draw() {
    const at = new Map(state.queue.playing.map((entry) => [entry.at_table, entry]));
    const inHall = Array.from({ length: state.queue.tables }, (_, place) => place + 1);
    // A table that has been taken away plays out its game.
    const numbers = [...new Set([...inHall, ...at.keys()])];
    fill(
      tables,
      numbers.map((number) => tableTile(state, number, at.get(number))),
    );
    queue.draw();
  }

  return { element: h("div", { class: "columns hall", onclick: absorbSecondTap }, tables, queue.element), draw };
}

function tableTile(state, number, entry) {
  const isInHall = number <= state.queue.tables;
  const isClosed = !isInHall || state.queue.closed_tables.includes(number);
  // The rounds were read a moment before the queue, and may not have its newest game.
  const game = entry && state.game(entry.round, entry.table);
  return h(
    "div",
    { class: `card tile ${entry?.status ?? "empty"}`, id: `hall-${number}` },
    game
      ? gameAtTable(state, entry, game, isClosed)
      : [h("h3", null, `Table ${number}`), hint(entry ? "Being called" : isClosed ? "Closed" : "Free")],
    h("div", { class: "row moves" }, entry && [movesFor(state, entry), forfeitButton(state, entry)], isInHall && closeButton(state, number)),
  );
}

function gameAtTable(state, entry, brief, isClosed) {
  const { status, seated, starts_at } = entry;
  const game = { ...brief, status, seated, starts_at };
  return h(
    "a",
    { id: `table-${entry.round}-${entry.table}`, href: gameAddress(state, entry) },
    row(h("h3", null, `Table ${entry.at_table}`), h("b", null, timeOf(state, { ...game, ...entry }))),
    scoreLines(game),
    h(
      "div",
      null,
      h("small", { class: "muted" }, entry.round_name, " · ", progressOf(game), " "),
      concernsOf(state, state.round(entry.round), game),
      labelsOf(game),
      isClosed && badge("Closes after this game"),
    ),
  );
}

function timeOf(state, { status, starts_at, ends_at, frees_at, paused_seconds_left: left }) {
  if (status === "final") return frees_at && !hasPassed(frees_at) && ["Free in ", countdown(frees_at)];
  if (state.isPaused || !starts_at) return left == null ? "Paused" : `Paused at ${clockFace(left)}`;
  if (!hasPassed(starts_at)) return ["Starts in ", countdown(starts_at)];
  return ends_at && status === "playing" && [countdown(ends_at), " left"];
}
