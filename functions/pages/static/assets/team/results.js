// A team's games so far. They are read again only when its own figures change, or one of its games ends.

import { plays } from "../shared/following/calls.js";

export class Results {
  /** A `{round, bye, game}` for each bye and finished game, in order. */
  lines = [];
  #api;
  #readFor = null;

  constructor(api) {
    this.#api = api;
  }

  async look(place, state) {
    const reached = Math.max(state.tournament.current_round ?? 0, ...state.tournament.open_rounds);
    const signature = JSON.stringify([ownFigures(place), reached, justEnded(place.team.id, state), state.standings.hidden_from_round]);
    if (signature === this.#readFor) return;
    const { schedule } = reached ? await this.#api.get(`/teams/${place.team.id}`) : { schedule: [] };
    const lines = await Promise.all(schedule.filter(({ round }) => round <= reached).map((line) => this.#withGame(line)));
    // A correction may have drawn a round again between the two reads.
    this.lines = lines.filter(({ bye, game }) => bye || (game?.status === "final" && plays(place.team.id)(game)));
    this.#readFor = signature;
  }

  async #withGame({ round, table, bye }) {
    const absent = (error) => (error.status === 404 ? null : Promise.reject(error));
    return { round, bye, game: bye ? null : await this.#api.get(`/rounds/${round}/games/${table}`).catch(absent) };
  }
}

const ownFigures = ({ team, wins, losses, ties, round_points, points_against_per_game }) =>
  [team.id, wins, losses, ties, round_points, points_against_per_game];

// While results are hidden, the figures stand still.
const justEnded = (id, { round, queue }) => (queue?.playing ?? round?.games ?? []).find(plays(id))?.status === "final";
