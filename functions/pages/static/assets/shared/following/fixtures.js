// Where one team or person plays now and next, or why it does not.

import { figure, h, named } from "../dom.js";
import { entrantWords, isIndividual } from "../entrants.js";
import { gameName, matchState } from "../matches.js";
import { idleIn } from "../pools.js";
import { MOVE_CAVEAT, moveAfter } from "../progressive.js";
import { seatOf } from "../seats.js";
import { timeOfDay } from "../time.js";
import { callsIn, callsNoMore, plays, turnOf } from "./calls.js";
import { isInPlay } from "./rounds.js";
import { likelyTurn } from "./turn.js";

const WHY_AWAY = { absent: "Not checked in", withdrawn: "Withdrawn", disqualified: "Disqualified" };

export const gameOf = (round, id) => round?.games.find(plays(id));

export const hasBye = (round, id) => round.byes.some((team) => team.id === id);

/** By the bracket or, in open play, by the queue. */
export const mayBuyBack = (offers, id) => Boolean(offers?.may_buy_back.some((team) => team.id === id));

/** The match that a team is through to, after `round`. */
export const laterMatch = (bracket, round, id) =>
  bracket?.games.find(
    (match) => match.round > round.number && !match.winner && match.entrants.some(({ team }) => team?.id === id),
  );

export function fixturesOf(place, state) {
  const { tournament, round, next, bracket, queue } = state;
  if (tournament.status === "finished") return WHY_AWAY[place.status] && box(h("strong", null, WHY_AWAY[place.status]));
  const { id } = place.team;
  if (mayBuyBack(bracket, id)) return box(h("strong", null, "You may buy back"), h("p", null, buyingBack(bracket, id)));
  if (mayBuyBack(queue, id)) return box(h("strong", null, "You may buy back"), h("p", null, "See the organizer to play on."));
  const away = WHY_AWAY[place.status] ?? (place.out && "Out of the tournament");
  if (queue) return inTheQueue(id, away, state);
  const shown = [isInPlay(round) && ["Now", round], next && ["Next", next]]
    .filter(Boolean)
    .filter(([, each]) => !away || gameOf(each, id));
  return [
    shown.map(([when, each]) => box(fixture(when, each, place, state))),
    away ? box(h("strong", null, away)) : !next && beforeTheDraw(round, id),
  ];
}

function beforeTheDraw(round, id) {
  const game = round?.progressive && gameOf(round, id);
  if (game?.status !== "final") return h("p", null, "No further round is drawn yet.");
  return box(h("small", null, "Next"), h("strong", null, moveAfter(game, seatOf(game, id).side)), h("p", null, MOVE_CAVEAT));
}

const box = (...lines) => h("div", { class: "fixture" }, lines);

function buyingBack({ buy_back_deadlines }, id) {
  const until = buy_back_deadlines.find(({ team }) => team.id === id)?.until;
  return `See the organizer ${until ? `by ${timeOfDay(until)}` : "before the losers’ side plays"}, or you are out.`;
}

/** Where games are called, a team is at a table, or in the queue, or waits for an opponent. */
function inTheQueue(id, away, state) {
  const { queue } = state;
  const game = queue.playing.find(plays(id));
  const turn = !callsNoMore(queue) && turnOf(queue, id);
  const isJustCalled = callsIn(queue).includes(game);
  const lines = (when, entry, where) => titled(when, { number: entry.round, name: entry.round_name }, entry, where, state);
  return [
    game && h("div", { class: isJustCalled ? "fixture called" : "fixture" }, lines("Now", game, atTable(game, id, !isJustCalled))),
    turn && box(lines("Next", turn.entry, likelyTurn(turn, id, queue))),
    !turn && (away ? box(h("strong", null, away)) : !game && box(unqueued(id, state))),
  ];
}

function unqueued(id, { queue, bracket }) {
  const match = bracket?.games.find((each) => !each.winner && each.status === "undrawn" && each.entrants.some(({ team }) => team?.id === id));
  if (callsNoMore(queue)) return h("strong", null, "No more games are called");
  if (match) return [h("strong", null, "Still in"), h("p", null, `${match.name}: waiting for an opponent`)];
  return [h("strong", null, "No game waiting"), h("p", null, "If you have another, it shows here once it is drawn.")];
}

function fixture(when, round, place, state) {
  const game = gameOf(round, place.team.id);
  const where = game ? atTable(game, place.team.id, round.status !== "drawn") : withoutAGame(round, place, state);
  return titled(when, round, game, where, state);
}

/** The lines `where`, under the game's name and above the state of its match. */
function titled(when, round, game, where, { tournament, bracket }) {
  const isThisGame = (leg) => leg.round === round.number && leg.table === game?.table;
  const match = bracket?.games.find(({ legs }) => legs.some(isThisGame));
  const name = match ? gameName({ ...match, game: match.legs.findIndex(isThisGame) + 1 }) : round.name;
  const hasState = match?.best_of > 1 && match.legs.some(({ status }) => status === "final");
  return [
    h("small", null, when, name && ` · ${name}`),
    where,
    hasState && h("p", null, "The match: ", matchState(tournament.stages.at(-1).match_by, match.entrants, match.winner)),
  ];
}

function atTable(game, id, hasScore) {
  const { side, seat, partner, opponent } = seatOf(game, id);
  const score = game.hidden ? "Score hidden" : `${figure(game[side].score)} to ${figure(game[side === "ns" ? "ew" : "ns"].score)}`;
  return [
    h("strong", null, game.at_table ? `Table ${game.at_table}` : "When called"),
    hasScore && h("b", null, game.status === "final" && !game.hidden ? `Final: ${score}` : score),
    h("p", null, seat, partner && [", with ", h("b", null, named(partner.name))], ", against ", named(opponent.name)),
  ];
}

function withoutAGame(round, place, { tournament, bracket }) {
  const { id } = place.team;
  if (idleIn(round, [place]).length)
    return [h("strong", null, "Idle"), h("p", null, `Pool ${place.pool} has no game for you this round. It is not a bye.`)];
  if (hasBye(round, id)) return [h("strong", null, entrantWords(tournament).Bye), isIndividual(tournament) && h("p", null, "You score your average.")];
  const match = laterMatch(bracket, round, id);
  if (match) return [h("strong", null, "Still in"), h("p", null, waitingFor(match))];
  const isPlayOff = bracket?.games.some((each) => each.round === round.number);
  const isSeeded = bracket?.seeds.some((team) => team.id === id);
  return h("strong", null, isPlayOff && !isSeeded ? "Not in the play-off" : "Not drawn in this round");
}

/** Nobody knows in which round a longer match will start, so it goes by its name. */
export function waitingFor({ part, round, name, best_of }) {
  if (best_of > 1) return `Next match: ${name}`;
  return part === "final" ? `Waiting for the final, in round ${round}` : `Waiting for round ${round}`;
}
