// What the queue cannot settle by itself, shown above every tab.

import { h } from "../../shared/dom.js";
import { minutesSince } from "../clocks.js";
import { replacePlayer } from "../missing-players.js";
import { notice } from "../notices.js";
import { button, count, entry, hint, namesOf } from "../parts.js";
import { ruleOnTeam } from "../rulings.js";
import { isUnseated } from "../tiles.js";
import { gameAddress, versus } from "../where.js";
import { forfeitButton, hereButton, sendBackButton } from "./moves.js";

const MOST_LISTED = 4;
// The page says these in its own way, with buttons.
const SAID_OTHERWISE = ["team_absent", "round_not_paired"];

export function attentionCard(state) {
  if (!state.isCalling || !state.inCharge) return null;
  const lines = [...lateHands(state), ...unseated(state), ...absent(state)];
  const warnings = state.queue.warnings.filter(({ code }) => !SAID_OTHERWISE.includes(code)).map(({ detail }) => notice(detail));
  return (
    lines.length + warnings.length > 0 &&
    h(
      "section",
      { class: "card stack pending", "aria-label": "Needs you" },
      h("h2", null, "Needs you"),
      warnings.slice(0, MOST_LISTED),
      lines.slice(0, MOST_LISTED),
      lines.length > MOST_LISTED && hint(`And ${lines.length - MOST_LISTED} more.`),
    )
  );
}

function unseated(state) {
  if (!state.usesPhones || state.tournament.table_results || state.isPaused) return [];
  return state.queue.playing.filter(isUnseated).map((game) => {
    const late = minutesSince(game.starts_at);
    const since = late ? `Its clock started ${count(late, "minute")} ago.` : "Its clock has started.";
    return entry(
      [h("b", null, `Table ${game.at_table} has not sat down: `), versus(game), h("small", { class: "muted" }, since)],
      sendBackButton(state, game, "late"),
      forfeitButton(state, game, "late"),
    );
  });
}

/** Only the first game that each absent team holds up. */
function absent(state) {
  const listed = new Set();
  return state.queue.waiting.flatMap((game) => {
    const teams = game.absent.filter((id) => !listed.has(id)).map((id) => state.team(id));
    if (!teams.length || !teams.every(Boolean)) return [];
    for (const { id } of teams) listed.add(id);
    const are = state.isIndividual ? "is" : "are";
    return entry(
      [namesOf(teams), ` ${teams.length > 1 ? "are" : are} not here.`, h("small", { class: "muted" }, versus(game), ` (${game.round_name}) is passed over.`)],
      teams.map((team) => hereButton(state, teams.length > 1 ? `${team.name} ${are} here` : "They are here", team, false)),
      state.isIndividual ? replaceButton(state, game, teams[0]) : forfeitButton(state, game, "absent"),
      teams.length === 1 && withdrawButton(state, teams[0]),
    );
  });
}

/** A forfeit would count against the partner too. */
const replaceButton = (state, { round }, { id, name }) =>
  button("Replace", () => replacePlayer(state, round, id), { id: `replace-${id}`, "aria-label": `Replace ${name}` });

const withdrawButton = (state, team) =>
  button("Withdraw", () => ruleOnTeam(state, team, { kind: "withdraw" }), { id: `withdraw-${team.id}`, "aria-label": `Withdraw ${team.name}` });

/** A game that has left its table has no tile to carry a badge. */
const lateHands = (state) =>
  state.rounds.flatMap(({ number: round, games }) =>
    games
      .filter((game) => (game.freed || !game.at_table) && (game.held_count || game.called_at))
      .map((game) => {
        const what = game.held_count ? `${count(game.held_count, "hand")} came late` : "A call for the director";
        const open = { class: "button", id: `late-${round}-${game.table}`, href: gameAddress(state, { round, ...game }) };
        return entry([h("b", null, what, game.at_table && ` from table ${game.at_table}`, ": "), versus(game)], h("a", open, "Open the game"));
      }),
  );
