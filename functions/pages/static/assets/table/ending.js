// The end of a game: finishing at the buzzer, confirming the score, and where everyone goes next.

import { figure, h, named } from "../shared/dom.js";
import { gameName } from "../shared/matches.js";
import { SEATS, seatName } from "../shared/seats.js";
import { SIDES, SIDE_NAMES } from "../shared/sides.js";
import { departure, nextCall, whenCalled } from "./calls.js";
import { card } from "./card.js";
import { heldWords } from "./connection.js";
import { destinations } from "./destinations.js";
import { ask, orExplain } from "./dialog.js";
import { enterScore } from "./paper.js";
import { matchNews } from "./series.js";
import { allowsFinish, isOver } from "./state/advice.js";
import { isUnsent } from "./state/entry.js";
import { asSeen } from "./state/match.js";

export function ending(table, scorer) {
  const { game, known } = table;
  if (!known) return !table.fault && h("p", { class: "muted" }, "Finding this table’s game…");
  if (!game && known.called && !isFinished(known)) return [departure(table), nextCall(table)];
  if (!game)
    return (
      comingUp(known) ??
      card(isFinished(known) ? "The tournament is over" : "No game here yet", waiting(known))
    );
  if (game.status !== "final") return !["wait", "play"].includes(table.advice.action) && !table.unsentScore && timeUp(table, scorer);
  const news = matchNews(table);
  const isCalling = known.called && !isFinished(known);
  const next = isCalling ? [whenCalled(table, news), !game.freed && nextCall(table)] : [whereNext(table, news), comingUp(known)];
  return [
    isCalling && game.freed && nextCall(table),
    h("div", { id: "advice" }, result(table)),
    !scorer.fixing && [news && card(news.title, h("p", null, news.words)), next],
  ];
}

const isFinished = ({ tournament }) => tournament.status === "finished";
const waiting = (known) =>
  h(
    "p",
    { class: "muted" },
    isFinished(known) ? "Thank you for playing." : "This page moves on by itself when a round starts.",
  );

function timeUp(table, scorer) {
  const { game, advice } = table;
  const hasUnsent = table.lines.some(({ entry }) => entry);
  const finish = async () => {
    const choices = { "": "Not yet", finish: "Yes, finish" };
    if (await ask("Finish the game as it stands?", "Check that every hand is on the sheet.", choices)) {
      await orExplain(table.say(game, "POST", "/finish"));
    }
  };
  const playOn = advice.action === "over" ? "The director says to play on" : "The scores are level";
  const content = [
    h("p", null, advice.text),
    // With no hand on the sheet, a finish would make a game that is on paper a 0–0 tie.
    allowsFinish(advice) && !(game.advice.may_send_result && !table.lines.length) && [
      h("button", { id: "finish", disabled: hasUnsent, onclick: finish }, "Finish the game"),
      hasUnsent && h("p", { class: "muted" }, "You can finish once every hand has been sent."),
    ],
    isOver(advice) && !scorer.draft && h("button", { id: "play-on", onclick: () => scorer.playOn() }, playOn),
  ];
  return h("div", { id: "advice" }, card("Time is up", content));
}

function result(table) {
  const { game } = table;
  const confirmation = (side) => {
    const [id, name] = [`confirm-${side}`, named(table.sideName(side))];
    if (game.confirmed.includes(side))
      return h("p", { id, class: "confirmed", tabindex: -1 }, "✓ Confirmed by ", name);
    if (game.freed) return null;
    const onclick = () => orExplain(table.say(game, "POST", "/confirm", { side }, { headers: asSeen(game) }));
    return h("button", { id, class: "primary large", onclick }, "Confirm for ", name);
  };
  const reopen = async () => {
    const reopened = await orExplain(table.say(game, "DELETE", "/finish?record_held=true"));
    const warning = reopened?.warnings.find(({ code }) => code === "still_final");
    if (warning) await ask("The game is still over", warning.detail, { "": "OK" });
  };
  const noWinner = game.ended_by === "forfeit" ? `Both ${table.words.sides} forfeit` : "A tie";
  const [first, second] = game.winner === "ew" ? [game.ew, game.ns] : [game.ns, game.ew];
  const how = howItWasWon(game);
  const missing = missingFromScore(table);
  const score = `Final score: ${figure(first.score)} to ${figure(second.score)}${how}.`;
  const look = game.held.length ? "primary large" : "quiet";
  return card(
    game.winner ? ["Won by ", named(table.sideName(game.winner))] : noWinner,
    h("p", null, score, !missing && !game.freed && ` Each ${table.words.side} confirms it.`),
    missing ? h("p", { class: "notice" }, missing) : SIDES.map(confirmation),
    game.advice.may_send_result &&
      (game.from_table || game.ended_by === "time") &&
      !table.unsentScore &&
      h("button", { id: "change-score", class: "quiet", onclick: () => enterScore(table) }, "Change the score"),
    game.advice.may_reopen &&
      h("button", { id: "reopen", class: look, onclick: reopen }, "Reopen: a hand is missing"),
  );
}

function howItWasWon({ ended_by, winner, ns, ew, advice }) {
  if (ended_by === "forfeit") return ", by forfeit";
  const mayBeOnTheBid = advice.higher_bid_if_level && !["boston", "first_hand", "set_limit"].includes(ended_by);
  return winner && ns.score === ew.score && mayBeOnTheBid ? ", on the higher bid" : "";
}

/** Why the score cannot be confirmed yet, if a hand or another score may still change it. */
function missingFromScore({ game, entries, unsentScore }) {
  if (unsentScore) return "You can confirm once the score entered here is settled.";
  const held = [...new Set(game.held.map(({ number }) => number))];
  if (held.length === 1) return `Hand ${held[0]} ${heldWords("is")}`;
  if (held.length > 1) return `Hands ${held.join(", ")} ${heldWords("are")}`;
  return entries.some(isUnsent) && "You can confirm once every hand has been sent.";
}

function whereNext(table, news) {
  const { game, known } = table;
  if (isFinished(known)) return card("The tournament is over", waiting(known));
  // The teams have played elsewhere since, and left.
  if (game.freed) return !known.next_game && waiting(known);
  const isDrawn = known.teams.some(({ schedule }) => schedule.some(({ round }) => round > game.round));
  if (news && !isDrawn) return news.goesOn ? waiting(known) : h("p", { class: "muted" }, "Watch the scoreboard for what follows.");
  if (game.round === known.tournament.last_round)
    return card("That was the last round", h("p", null, "Watch the scoreboard for the final standings."));
  return card("Where to go next", destinations(table));
}

function comingUp(known) {
  const game = known.next_game;
  if (!game || isFinished(known)) return null;
  const line = (where, who) => h("p", null, `${where}: `, h("strong", null, named(who?.name ?? "To be decided")));
  const seat = (side) =>
    game[side].members?.map((member, place) => line(seatName(SEATS[side][place]), member)) ?? line(SIDE_NAMES[side], game[side].team);
  return card(`${game.match ? gameName(game.match) : `Round ${game.round}`} at this table`, SIDES.map(seat), waiting(known));
}
