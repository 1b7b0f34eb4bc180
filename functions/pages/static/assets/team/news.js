// What is worth an alert, and whether it is new. It goes by what has been read, so a lost event loses no alert.

import { entrantWords } from "../shared/entrants.js";
import { plays } from "../shared/following/calls.js";
import { gameOf, hasBye } from "../shared/following/fixtures.js";
import { isInPlay } from "../shared/following/rounds.js";
import { seatOf, seatsAt } from "../shared/seats.js";

// A cached read may bring back for a moment what was true just before.
const STALE_FOR_MS = 5000;

export class News {
  // What held at the last look, or null before the first, which is never news. A fact is `{key, title, body}`.
  // One with `onlyAfter` is news only if that `game` had a table at the last look.
  #facts = null;
  #endedAt = new Map();

  /** Gives the fact that has just come true, if any. */
  hear(signup, state, now) {
    const [before, facts] = [this.#facts, [seatFacts(signup.team, state), entryFact(signup, state)].flat().filter(Boolean)];
    this.#facts = facts;
    if (!before) return null;
    const held = (list, key) => list.some((fact) => fact.key === key);
    for (const { key } of before) if (!held(facts, key)) this.#endedAt.set(key, now);
    const isNew = ({ key }) => !held(before, key) && now - (this.#endedAt.get(key) ?? -Infinity) > STALE_FOR_MS;
    const follows = ({ onlyAfter }) => !onlyAfter || before.some(({ game }) => game === onlyAfter);
    return facts.find((fact) => isNew(fact) && follows(fact)) ?? null;
  }
}

const entryFact = ({ status }, { tournament }) => status === "accepted" && { key: "in", title: "You are in", body: tournament.name };

function seatFacts(id, { tournament, round, next, queue }) {
  if (!id || tournament.status === "finished") return null;
  if (queue) return callFacts(id, queue);
  // Until play starts, every sign-up draws the first round again.
  const coming = isInPlay(round) ? round : round && next;
  if (!coming || coming.called) return null;
  const game = gameOf(coming, id);
  if (hasBye(coming, id)) return { key: `${coming.number} bye`, title: `${coming.name}: ${entrantWords(tournament).Bye}`, body: "You have no game in it." };
  if (!game || game.status === "final") return null;
  return atTable(id, coming.number, game, coming === round ? `${coming.name} has started` : `${coming.name} is next`);
}

function callFacts(id, { playing, waiting }) {
  const game = playing.find((each) => plays(id)(each) && each.status !== "final");
  if (game) return atTable(id, game.round, game, "Your game is called");
  return waiting.filter(plays(id)).map(({ round, table }) => ({
    key: `${round}/${table} waits`,
    onlyAfter: `${round}/${table}`,
    title: "Your game is back in the queue",
    body: "Wait to be called again.",
  }));
}

function atTable(id, round, game, occasion) {
  const { table, seat, partner, opponent } = seatOf(game, id);
  const seated = seatsAt(game).map(({ team }) => team.id);
  return {
    key: JSON.stringify([round, occasion, table, seated]),
    game: `${round}/${game.table}`,
    title: `Go to table ${table}`,
    body: `${occasion}. ${seat}${partner ? `, with ${partner.name}` : ""}, against ${opponent.name}.`,
  };
}
