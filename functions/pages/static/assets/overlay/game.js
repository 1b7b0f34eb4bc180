// The game at one table, whichever is called there.

import { figure, h } from "../shared/dom.js";
import { lookOnEvents } from "../shared/events.js";
import { concernsTable } from "../shared/following/table-events.js";
import { entrantsBefore, gameName, matchState } from "../shared/matches.js";
import { SIDES } from "../shared/sides.js";
import { clockFace } from "../shared/time.js";
import { clockOf } from "../table/state/clock.js";
import { bidsInWords, hasTable } from "../table/state/match.js";
import { nameCell, panelOf, restSecondsAt } from "./parts.js";

export function followGame(api, number, { show, report, pace }) {
  let table = null;
  async function look() {
    const read = (table = await api.get(`/tables/${number}?details=true`));
    await show(() => gamePanel(number, read), { subject: `${read.game?.round}/${read.game?.table}`, isHidden: read.game?.hidden });
  }
  lookOnEvents(api, look, report, {
    ...pace,
    restSeconds: () => restSecondsAt(table?.details.tournament),
    filter: () => ({ bids: true, table: number }),
    concerns: (event) => concernsTable(event, number, table?.game),
  });
}

function gamePanel(number, { game, details: { round } }) {
  const isHere = game && (game.status === "final" || hasTable(game, number));
  if (!isHere) return panelOf({ title: `Table ${number}`, note: "Waiting for a game" });
  return panelOf({
    title: `Table ${number} · ${game.match ? gameName(game.match) : round.name}`,
    aside: clockWords(game, round),
    rows: SIDES.map((side) => row(game, side, round.rules)),
    note: noteOn(game),
  });
}

function noteOn(game) {
  if (game.hidden) return "The score is hidden until the results are revealed.";
  return game.match?.game > 1 && game.status !== "final" && ["Match: ", matchState(game.match.by, entrantsBefore(game))];
}

function clockWords(game, round) {
  if (game.status === "final") return "Game over";
  const { words, seconds, mood } = clockOf(game, round);
  if (mood === "running" || mood === "warning") return clockFace(seconds);
  if (mood === "up" || round.status === "paused") return words;
  return seconds ? `${words} ${clockFace(seconds)}` : `Hand ${game.next_hand}`;
}

function row(game, side, rules) {
  const { team, members, score, bags } = game[side];
  const name = nameCell(members?.map((each) => each.substitute ?? each.name).join(" & ") ?? team.name);
  if (game.hidden) return h("tr", { class: "side" }, name);
  const bid = game.current_hand?.[side];
  return h(
    "tr",
    { class: game.winner === side ? "side won" : "side" },
    name,
    h("td", { class: "detail" }, bid && `Bid ${bidsInWords(bid, Boolean(rules.nil) && bid.bids.length === 2)}`),
    h("td", { class: "detail" }, bags > 0 && `${bags} ${bags === 1 ? "bag" : "bags"}`),
    h("td", { class: "figure" }, figure(score)),
  );
}
