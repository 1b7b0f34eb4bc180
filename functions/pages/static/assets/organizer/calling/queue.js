// Who is waiting for a table and for how long, and the games that have just left one.

import { figure, fill, h, named } from "../../shared/dom.js";
import { timeOfDay } from "../../shared/time.js";
import { buyBackButton } from "../buy-back.js";
import { hasPassed, minutesSince } from "../clocks.js";
import { DRAWS } from "../draws.js";
import { badge, entry, hint } from "../parts.js";
import { entrantsIn } from "../seats.js";
import { gameAddress, tableOf, versus } from "../where.js";
import { forfeitButton, hereButton, movesFor } from "./moves.js";

const MOST_WAITING = 8;
const MOST_FINISHED = 5;

export function queueView(state) {
  const { one } = state.words;
  const search = h("input", { type: "search", placeholder: `Find a ${one}`, "aria-label": `Find a ${one}`, oninput: draw });
  const lists = h("div", { class: "stack" });

  function draw() {
    const sought = search.value.trim().toLowerCase();
    const isSought = (team) =>
      !sought || [team.name, ...(state.team(team.id)?.players ?? [])].join().toLowerCase().includes(sought);
    const hasSought = (game) => entrantsIn(game).some(isSought);
    const { waiting, free_teams, may_buy_back } = state.queue;
    const isOpenPlay = DRAWS[state.stage.draw].isOpenPlay;
    const games = waiting.filter(hasSought);
    const teams = free_teams.filter(isSought);
    const resting = isOpenPlay ? state.teams.filter((team) => team.status === "absent" && isSought(team)) : [];
    const playing = sought ? state.queue.playing.filter(hasSought) : [];
    const ready = games.filter(({ held }) => !held);
    fill(
      lists,
      playing.slice(0, MOST_FINISHED).map((game) => h("p", null, h("b", null, `At table ${game.at_table}: `), versus(game))),
      listing(null, ready, (game) => waitingGame(state, game)),
      listing(null, teams, (team) => freeTeam(state, team)),
      !ready.length && !teams.length && hint(sought ? `No such ${one} is waiting.` : whyEmpty(state)),
      listing("Held back", games.filter(({ held }) => held), (game) => waitingGame(state, game)),
      listing("Resting", resting, (team) => entry(named(team.name), hereButton(state, "Back in", team, false))),
      listing("Out", may_buy_back.filter(isSought), (team) => entry(named(team.name), state.inCharge && buyBackButton(state, team))),
      listing("Finished", finished(state).filter(hasSought), (game) => finishedGame(state, game), MOST_FINISHED),
    );
  }

  const heading = h("div", { class: "row spread" }, h("h2", null, "Queue"), search);
  return { element: h("section", { class: "card stack queue", "aria-label": "Queue" }, heading, lists), draw };
}

const listing = (title, items, line, most = MOST_WAITING) =>
  items.length > 0 && [
    title && h("h3", null, title),
    items.slice(0, most).map(line),
    items.length > most && hint(`And ${items.length - most} more. Search for a name to see the rest.`),
  ];

const aside = (...words) => h("small", { class: "muted" }, words.filter(Boolean).join(" · "));
const due = (time) => time && (hasPassed(time) ? "any moment" : `about ${timeOfDay(time)}`);

function whyEmpty({ queue, stage }) {
  if (queue.state === "stopped") return "No more games are called.";
  return DRAWS[stage.draw].isOpenPlay ? "No team is waiting." : "No game is waiting. Any more depend on those under way.";
}

const waitingGame = (state, game) =>
  entry(
    [
      h("a", { id: `queued-${game.round}-${game.table}`, href: gameAddress(state, game) }, versus(game)),
      game.absent.length > 0 && badge("Not here", "warn"),
      aside(game.round_name, due(game.expected_at)),
    ],
    movesFor(state, game),
    forfeitButton(state, game),
  );

const freeTeam = (state, team) =>
  entry(
    [h("b", null, named(team.name)), aside(`Waited ${Math.max(0, minutesSince(team.since))} min`, due(team.expected_at))],
    hereButton(state, "Rest", team, true),
  );

/** The latest first. */
const finished = (state) =>
  state.rounds
    .filter(({ stage }) => state.tournament.stages[stage - 1] === state.stage)
    .flatMap(({ number, games }) => games.map((game) => ({ ...game, round: number })))
    .filter(({ status, freed, at_table }) => status === "final" && (freed || !at_table))
    .sort((one, other) => Date.parse(other.heard_at) - Date.parse(one.heard_at));

const whoForfeited = (game) => (game.winner ? `forfeited by ${game[game.winner === "ns" ? "ew" : "ns"].team.name}` : "both forfeited");

function finishedGame(state, game) {
  const side = (key) => h("span", { class: game.winner === key && "won" }, named(game[key].team.name), " ", figure(game[key].score));
  return entry([
    h("a", { id: `finished-${game.round}-${game.table}`, href: gameAddress(state, game) }, side("ns"), ", ", side("ew")),
    aside(state.round(game.round).name, tableOf(game), game.ended_by === "forfeit" && whoForfeited(game)),
  ]);
}
