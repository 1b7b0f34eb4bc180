// Every table at a glance, with those that need someone first.

import { fill, h, named } from "../../shared/dom.js";
import { hallView } from "../calling/hall.js";
import { changeTables } from "../calling/table-count.js";
import { DRAWS } from "../draws.js";
import { replacePlayer } from "../missing-players.js";
import { pairByHand, pairStranded } from "../pairing.js";
import { badge, button, hint, isNumbered, roundLinks, row, spoken } from "../parts.js";
import { concernsOf, labelsOf, progressOf, scoreLines } from "../tiles.js";
import { gameAddress, tableOf } from "../where.js";

const SLOW_HANDS = 2;

export default function tablesTab(state, place) {
  const [heading, body] = [h("div", { class: "row spread" }), h("div", { class: "stack" })];
  const hall = hallView(state);

  function draw() {
    const chosen = state.round(place.round);
    const round = chosen ?? (state.isCalling ? null : usualRound(state));
    const links = roundLinks(state, { tab: "tables", id: "round", rounds: state.rounds, shown: round?.number });
    fill(heading, state.rounds.length > 0 && [links, state.inCharge && row(changes(state, round))]);
    if (round) return fill(body, roundView(state, round));
    if (!state.isCalling) return fill(body, hint(`The tables appear here once ${DRAWS[state.stage.draw].isOpenPlay ? "play starts" : "they are drawn"}.`));
    hall.draw();
    if (body.firstChild !== hall.element) fill(body, hall.element);
  }

  return { element: h("div", { class: "stack" }, heading, body), draw };
}

function usualRound(state) {
  const latest = state.round(state.tournament.current_round);
  return latest && latest.status !== "closed" ? latest : (state.round((latest?.number ?? 0) + 1) ?? latest);
}

function changes(state, round) {
  const tables = button("Number of tables", () => changeTables(state));
  if (!round) return tables;
  if (round.status === "closed") return null;
  const isStageNext = round === usualRound(state) && !round.started_at && state.round(round.number - 1)?.stage !== round.stage;
  return [
    isStageNext && tables,
    !DRAWS[state.tournament.stages[round.stage - 1].draw].isOpenPlay && [
      state.isIndividual
        ? button("A player did not come", () => replacePlayer(state, round.number))
        : !state.isKnockout(round.number) && button("Opponents did not come", () => pairStranded(state, round.number)),
      button("Pair by hand", () => pairByHand(state, round.number)),
    ],
  ];
}

function roundView(state, round) {
  const games = state.rounds.flatMap((each) => {
    const all = withConcerns(state, each);
    return each === round ? all : all.filter(({ game }) => game.called_at || game.held_count);
  });
  games.sort((one, other) => one.urgency - other.urgency);
  return [
    !isNumbered(round) && h("h2", null, round.name),
    round.called && !round.games.length && hint(`Its games appear here as their ${state.words.many} become known.`),
    h(
      "div",
      { class: "tables" },
      games.map((each) => tile(state, each, round)),
    ),
    round.byes.length > 0 &&
      row(
        state.isIndividual ? "Sitting out:" : "Bye:",
        round.byes.map(({ name }) => badge(named(name))),
      ),
  ];
}

function withConcerns(state, round) {
  const usual = round.games.map((game) => game.hand_count).sort((a, b) => a - b)[round.games.length >> 1];
  return round.games.map((game) => {
    // Called games start at different times, so none is behind another.
    const concerns = concernsOf(state, round, game, { isSlow: !round.called && usual - game.hand_count >= SLOW_HANDS });
    const worst = concerns.findIndex(Boolean);
    const urgency = worst >= 0 ? worst : concerns.length + Number(game.status === "final");
    return { round, game, concerns, urgency };
  });
}

function tile(state, { round, game, concerns }, shown) {
  const href = gameAddress(state, { round: round.number, table: game.table });
  return h(
    "a",
    { class: `card tile ${game.status}`, id: `table-${round.number}-${game.table}`, href },
    row(h("h3", null, round !== shown && `Round ${round.number}, `, spoken(tableOf(game))), concerns, labelsOf(game)),
    scoreLines(game),
    h("small", { class: "muted" }, progressOf(game)),
  );
}
