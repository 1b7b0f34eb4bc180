// "Now at table 4", and who is next, where games are called to tables as they come free.

import { h, named } from "../shared/dom.js";
import { membersOf } from "../shared/entrants.js";
import { callsIn, callsNoMore, minutesUntil, plays } from "../shared/following/calls.js";
import { isOnSide } from "../shared/seats.js";
import { SIDES, SIDE_INITIALS } from "../shared/sides.js";
import { timeOfDay } from "../shared/time.js";
import { paged } from "./panel.js";

export const CALLS_ON_A_WALL = 3;
// A call takes the room of two.
const ROWS_ON_A_WALL = 7;

export function queueOf({ queue }, { isWall, mine }) {
  if (!queue) return null;
  const calls = callsIn(queue);
  const next = callsNoMore(queue) ? [] : [...queue.waiting, ...queue.free_teams];
  const isTimed = queue.state === "calling";
  const row = (entry) => (entry.at_table ? call(entry, mine) : turn(entry, mine, isTimed));
  const empty = whyEmpty(queue);
  const title = calls.length ? "Take your seats" : "Up next";
  if (!isWall) {
    const list = (share) => h("ul", null, share.map(row));
    return { key: "queue", title, ...paged([...calls, ...next], { columns: 1, rows: 25 }, list, empty) };
  }
  const called = calls.slice(0, CALLS_ON_A_WALL);
  const first = next.slice(0, ROWS_ON_A_WALL - 2 * called.length);
  const unlisted = queue.waiting_count - queue.waiting.length;
  const more = next.length && next.length + unlisted - first.length;
  const page = () =>
    h(
      "div",
      { class: "line" },
      called.length > 0 && [h("ul", null, called.map(row)), first.length > 0 && h("h3", null, "Up next")],
      first.length > 0 && h("ul", null, first.map(row)),
      more > 0 && h("p", { class: "more" }, `and ${more} more waiting`),
      !calls.length && !next.length && h("p", { class: "empty" }, empty),
    );
  return { key: "queue", title, pages: 1, page };
}

function whyEmpty(queue) {
  if (callsNoMore(queue)) return "No more games will be called.";
  return queue.state === "not_started" ? "The first games are called when play starts." : "Nobody is waiting for a table.";
}

const call = (game, mine) =>
  h(
    "li",
    { class: plays(mine)(game) ? "call ours" : "call" },
    h("p", null, "Now at table ", h("b", null, game.at_table)),
    SIDES.map((side) => h("div", { class: "side" }, named(game[side].team.name), h("small", null, SIDE_INITIALS[side]))),
  );

/** A game in the queue, or a team that is free in open play. */
function turn(entry, mine, isTimed) {
  const sides = entry.ns ? SIDES.map((side) => entry[side]) : [{ team: entry }];
  const line = (side) =>
    h("div", { class: isOnSide(side, mine) ? "side mine" : "side" }, named(side.team.name), absence(side, entry.absent ?? []));
  return h("li", { class: "game turn" }, h("div", { class: "badge" }, wait(entry, isTimed)), h("div", { class: "sides" }, sides.map(line)));
}

function absence(side, absent) {
  const members = membersOf(side);
  const missing = members.filter(({ id }) => absent.includes(id)).length;
  return missing > 0 && h("small", null, missing < members.length ? "one not here" : "not here");
}

function wait({ held, expected_at }, isTimed) {
  const minutes = isTimed ? minutesUntil(expected_at) : null;
  if (minutes === null) return h("small", null, held ? "On hold" : "Waiting");
  if (minutes === 0) return "Soon";
  return [h("small", null, "About"), minutes < 60 ? `${minutes} min` : timeOfDay(expected_at)];
}
