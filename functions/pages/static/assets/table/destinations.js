// Where everyone goes after a game, when the room plays round by round.

import { h, named } from "../shared/dom.js";
import { entrantWords } from "../shared/entrants.js";
import { MOVE_CAVEAT, moveAfter } from "../shared/progressive.js";
import { seatName } from "../shared/seats.js";
import { SIDES, SIDE_NAMES } from "../shared/sides.js";

const line = (name, where, ...detail) =>
  h("div", { class: "destination" }, h("p", null, named(name), h("small", null, detail)), h("strong", null, where));

export function destinations({ game, known, number }) {
  const nextFor = ({ schedule }) => schedule.find(({ round }) => round > game.round);
  if (known.round.progressive && !known.teams.some(nextFor))
    return [SIDES.map((side) => line(game[side].team.name, moveAfter(game, side))), h("p", { class: "muted" }, MOVE_CAVEAT)];
  return known.teams.map((team) => line(team.name, ...destination(team, nextFor(team), number, known.tournament)));
}

function destination({ status }, next, here, tournament) {
  if (!next) return status === "withdrawn" ? ["Withdrawn"] : ["Not drawn", "Watch the scoreboard"];
  if (next.bye) return [entrantWords(tournament).Bye, `No game in round ${next.round}`];
  const company = next.partner ? ["with ", named(next.partner.name)] : ["against ", named(next.opponent.name)];
  if (next.called) return ["When called", `Round ${next.round}, `, company];
  const seat = next.partner ? seatName(next.seat) : SIDE_NAMES[next.side];
  return [`${next.table === here ? "Stay at table" : "Table"} ${next.table}`, `Round ${next.round}, ${seat}, `, company];
}
