// Where to sit in the next round, or in the games just called. People look for their own name, so it is in order of name.

import { h, named } from "../shared/dom.js";
import { callsIn } from "../shared/following/calls.js";
import { laterMatch, waitingFor } from "../shared/following/fixtures.js";
import { isInPlay } from "../shared/following/rounds.js";
import { idleIn } from "../shared/pools.js";
import { seatsAt } from "../shared/seats.js";
import { SIDE_INITIALS } from "../shared/sides.js";
import { paged } from "./panel.js";
import { CALLS_ON_A_WALL } from "./queue.js";

const [MOST_COLUMNS, MOST_ROWS, FEWEST_ROWS] = [3, 14, 4];
const alphabet = new Intl.Collator(undefined, { numeric: true });

export function seatingOf({ standings, round, next, bracket, queue }, view) {
  if (queue) {
    const games = callsIn(queue);
    return view.isWall && games.length > CALLS_ON_A_WALL ? seating("Now at the tables", atTables({ games }), view) : null;
  }
  if (!next || next.called || isInPlay(round)) return null;
  const seats = [...atTables(next), ...resting(next, bracket, view.words), ...idle(next, standings), ...beaten(bracket)];
  return seating(`${next.name} seating`, seats, view);
}

function seating(title, seats, { isWall, mine }) {
  seats.sort((one, other) => alphabet.compare(one.team.name, other.team.name));
  const seat = ({ team, table, note, ...place }) =>
    h(
      "li",
      { class: team.id === mine ? "seat mine" : "seat" },
      h("div", { class: "badge" }, h("small", null, table ? "Table" : "–"), table && h("b", null, table)),
      h(
        "div",
        { class: "sides" },
        h("strong", null, named(team.name)),
        h("p", null, note ?? company(place)),
      ),
    );
  const layout = isWall ? wallLayout(seats.length) : { columns: 1, rows: 50 };
  const list = (share) => h("ul", null, share.map(seat));
  return { key: "seating", title, ...paged(seats, layout, list, "This round has no games.") };
}

const company = ({ side, seat, partner, opponent }) =>
  partner
    ? [h("span", null, `${seat}, with `), named(partner.name)]
    : [h("span", null, `${SIDE_INITIALS[side]} against `), named(opponent.name)];

const atTables = ({ games }) => games.flatMap(seatsAt);

/** Teams with a bye, and those whose next match in the bracket is in a later round. */
function resting(round, bracket, words) {
  const drawn = new Set([...atTables(round).map(({ team }) => team), ...round.byes].map(({ id }) => id));
  const waiting = (bracket?.seeds ?? []).filter(({ id }) => !drawn.has(id)).flatMap((team) => {
    const match = laterMatch(bracket, round, team.id);
    return match ? [{ team, note: waitingFor(match) }] : [];
  });
  return [...round.byes.map((team) => ({ team, note: words.Bye })), ...waiting];
}

const idle = (round, { standings }) =>
  idleIn(round, standings).map(({ team, pool }) => ({ team, note: `Idle in pool ${pool}` }));

const beaten = (bracket) => (bracket?.may_buy_back ?? []).map((team) => ({ team, note: "May buy back" }));

function wallLayout(seats) {
  const columns = seats <= FEWEST_ROWS ? 1 : seats <= 2 * MOST_ROWS ? 2 : MOST_COLUMNS;
  const pages = Math.max(1, Math.ceil(seats / (columns * MOST_ROWS)));
  return { columns, rows: Math.max(FEWEST_ROWS, Math.ceil(seats / pages / columns)) };
}
