// The way out of a refusal or a warning, where there is one.

import { seatTeam } from "./pairing.js";
import { count } from "./parts.js";
import { takeBackForfeit } from "./rulings.js";
import { openGame } from "./where.js";

const TABLES_OFFERED = 3;

const goTo = (state, label, place) => ({ label, act: () => (location.hash = state.address(place)) });
const sending = (state, label, ...request) => ({ label, act: () => state.press(...request) });

export function remediesForRefusal(state, problem, request) {
  const [, path, , options] = request;
  if (path.endsWith("/held") && problem.place) {
    const drop = `${path}?place=${problem.place}`;
    return state.inCharge ? [sending(state, "Drop that hand", "DELETE", drop, undefined, options)] : [];
  }
  // In the settings, the form itself is the way out.
  if (problem.code === "too_few_teams" && path) return forTooFewTeams(state, problem, request);
  return problem.code === "games_unfinished" ? forUnfinishedGames(state, problem, request) : [];
}

function forTooFewTeams(state, { most_rounds, may_allow_rematches }, request) {
  const restaging = (label, change) => ({
    label,
    async act() {
      const [first, ...later] = state.tournament.stages;
      await state.send("PATCH", "", { stages: [{ ...first, ...change }, ...later] });
      await state.send(...request);
      location.hash = state.address({ tab: "tables" });
    },
  });
  return [
    most_rounds && restaging(`Play ${count(most_rounds, "round")}`, { rounds: most_rounds }),
    may_allow_rematches && restaging("Allow rematches", { rematches: true }),
    goTo(state, `Enter more ${state.words.many}`, { tab: "teams" }),
  ].filter(Boolean);
}

function forUnfinishedGames(state, { tables = [] }, [method, path, body]) {
  const { number: round, games } = state.round(state.tournament.current_round);
  const mayForce = path.endsWith("/close") && !body.force && games.some(({ status }) => status !== "final");
  return [
    ...tables.slice(0, TABLES_OFFERED).map((table) => openGame(state, round, table)),
    mayForce && sending(state, "End them as they stand", method, path, { ...body, force: true }),
  ].filter(Boolean);
}

export function remediesForWarning(state, warning) {
  const { code, round, table, ruling } = warning;
  if (code === "forfeit_stands" && state.inCharge) {
    const act = () => takeBackForfeit(state, ruling);
    return [{ label: "Take the forfeit back", act }];
  }
  if (["can_be_seated", "cut_changed"].includes(code) && state.inCharge && !state.isIndividual)
    return [{ label: "Seat the team", act: () => seatTeam(state, warning) }];
  const needsResult = ["game_without_hands", "game_left_unfinished", "level_game"].includes(code) && round && table;
  return needsResult ? [openGame(state, round, table)] : [];
}
