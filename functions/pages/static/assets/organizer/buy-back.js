// The beaten teams that may still buy their way back into a double knockout, or into open play.

import { h, named } from "../shared/dom.js";
import { countdown } from "./clocks.js";
import { REASON } from "./forms/fields.js";
import { ask } from "./forms/form.js";
import { notice } from "./notices.js";
import { badge, button, hint, namesOf } from "./parts.js";

export const buyBackCard = (state) =>
  state.mayBuyBack.length > 0 &&
  h(
    "section",
    { class: "card stack pending", "aria-label": "Buy-backs" },
    h("h2", null, "Buy-backs"),
    hint("These teams have lost once. Each plays on only if it buys back in time."),
    state.mayBuyBack.map((team) => offer(state, team)),
  );

export function notBoughtBackNotice(state) {
  if (state.stage.tables) return false;
  const due = state.mayBuyBack.filter(({ id }) => isLastChance(state, id));
  return due.length > 0 && notice(["Not bought back, and out for good if you go on: ", namesOf(due), "."]);
}

/** Whether the coming round reaches or passes the team's place on the losers' side, even if that is a bye. */
function isLastChance({ bracket: { games }, tournament, rounds }, id) {
  const coming = tournament.current_round + 1;
  if (!rounds.some(({ number }) => number === coming)) return false;
  const lost = games.find(({ winner, entrants }) => winner && winner.id !== id && entrants.some(({ team }) => team?.id === id));
  const place = games.find(({ entrants }) => entrants.some(({ source }) => source.loser_of === lost?.id));
  const starting = games.find(({ legs }) => legs.some(({ round }) => round === coming));
  return !(place?.bracket_round > starting?.bracket_round);
}

function deadline(state, id) {
  if (!state.stage.tables) return isLastChance(state, id) && badge(`Before round ${state.tournament.current_round + 1}`, "warn");
  const until = state.bracket?.buy_back_deadlines.find(({ team }) => team.id === id)?.until;
  return until && badge([countdown(until), " left"], "warn");
}

const offer = (state, team) =>
  h("div", { class: "entry" }, h("span", null, named(team.name), " ", deadline(state, team.id)), buyBackButton(state, team));

export function buyBackButton(state, { id, name }) {
  const buyBack = () =>
    ask([named(name), " buy back"], {
      fields: [REASON],
      values: { reason: "Paid to buy back" },
      label: "Put the team back in",
      submit: ({ reason }) => state.send("POST", `/teams/${id}/rulings`, { kind: "buy_back", reason }),
    });
  const about = { id: `buy-back-${id}`, "aria-label": `Buy back ${name}` };
  return button("Buy back", buyBack, about);
}
