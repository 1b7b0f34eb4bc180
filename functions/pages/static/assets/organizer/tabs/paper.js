// A round's results from paper, typed down one grid. Each row is saved as it is left.

import { figure, fill, h, named } from "../../shared/dom.js";
import { sameSeats } from "../../shared/seats.js";
import { SIDES } from "../../shared/sides.js";
import { ifUnchanged } from "../as-shown.js";
import { damagedGame } from "../damage.js";
import { hasPenalties, replaces, scoreIn, unlikely } from "../paper-checks.js";
import { rowKey, rows } from "../paper-rows.js";
import { badge, button, card, hint, roundLinks, row } from "../parts.js";

const REASON = "From the paper sheet";
const KEPT_MS = 30_000;

export default function paperTab(state, place) {
  const [rounds, list] = [h("div"), h("div", { class: "paper" })];
  const about = hint("Leave out the winner’s bonus. Enter or Tab moves on, and saves a row that has both scores.");
  /** When the keyboard last left each row. */
  const leftAt = new WeakMap();
  let wanted = place.table;

  /** A game stays after its table has moved on while its row is in use, and for long enough to read "Saved". */
  function atTablesNow() {
    const isThere = (game) => game.at_table && !game.freed;
    const isInUse = (round, game) => {
      const typedIn = rows.get(rowKey(state, round, game));
      if (!typedIn) return false;
      const { element } = typedIn;
      return typedIn.isUnsaved() || element.contains(document.activeElement) || Date.now() - leftAt.get(element) < KEPT_MS;
    };
    return state.rounds.flatMap((round) =>
      round.called ? round.games.filter((game) => isThere(game) || isInUse(round, game)).map((game) => [round, game]) : [],
    );
  }

  function draw() {
    const isNow = state.isCalling && !place.round;
    const started = state.rounds.filter((each) => each.started_at);
    const round = isNow ? null : started.find(({ number }) => number === Number(place.round ?? state.tournament.current_round));
    const links = roundLinks(state, { tab: "paper", id: "paper-round", rounds: started, shown: round?.number });
    fill(rounds, isNow || round ? links : hint("Results can be typed here once a round starts."));
    const games = isNow ? atTablesNow() : (round?.games ?? []).filter((game) => game.at_table).map((game) => [round, game]);
    games.sort(([, one], [, other]) => one.at_table - other.at_table);
    showRows(list, games.map((each) => rowFor(state, ...each)));
    // The tab is on the page only after its first drawing.
    const box = wanted && round && list.querySelector(`#${rowId(round, Number(wanted))}-ns`);
    if (box) queueMicrotask(() => box.focus());
    wanted = null;
  }

  list.addEventListener("focusout", ({ target }) => leftAt.set(target.closest("[role=group]"), Date.now()));
  return { element: card("Results from paper", rounds, about, list), draw };
}

/** A row that is already there is never moved: the keyboard would leave it, and save a score that is half typed. */
function showRows(list, shown) {
  const wanted = new Set(shown);
  for (const old of [...list.children]) if (!wanted.has(old)) old.remove();
  shown.forEach((each, place) => {
    if (each.parentNode === list) return;
    if (place) shown[place - 1].after(each);
    else list.prepend(each);
  });
}

const rowId = (round, table) => (round.called ? `paper-${round.number}-${table}` : `paper-${table}`);

function rowFor(state, round, game) {
  const key = rowKey(state, round, game);
  if (!rows.has(key)) rows.set(key, paperRow(`/rounds/${round.number}/games/${game.table}`, rowId(round, game.table)));
  rows.get(key).update(state, round, game);
  return rows.get(key).element;
}

function paperRow(path, id) {
  let [state, round, listed] = [];
  /** The scores last saved or asked about, so that leaving the row again does not send them again. */
  let [handled, saved] = ["", ""];
  /** The save under way, and the game as the last one left it. */
  let [saving, savedGame] = [];
  const field = (side) => h("input", { id: `${id}-${side}`, autocomplete: "off", onkeydown });
  const [fields, names] = [SIDES.map(field), SIDES.map(() => h("bdi"))];
  const status = h("div", { class: "status", "aria-live": "polite" });
  const question = h("div", { class: "question", role: "alert" });
  const labels = fields.map((each, at) => h("label", null, each, names[at]));
  const table = h("b");
  const element = h("div", { role: "group" }, table, labels, status, question);
  const typed = () => fields.map((each) => each.value.trim()).join(" ").trim();
  const isKnockout = () => state.isKnockout(round.number);

  element.addEventListener("input", () => {
    handled = "";
    fill(question);
  });
  element.addEventListener("focusout", ({ relatedTarget }) => element.contains(relatedTarget) || submit());

  function onkeydown({ key, target }) {
    if (key !== "Enter") return;
    if (target === fields[0]) return fields[1].select();
    submit();
    if (!question.hasChildNodes()) element.nextElementSibling?.querySelector("input").select();
  }

  function submit() {
    if (typed() === handled) return;
    handled = typed();
    const [ns, ew] = fields.map((each) => scoreIn(each.value));
    if ([ns, ew].some(Number.isNaN)) return say("Not saved: a score is a whole number, such as 360 or -40.");
    if (ns === null || ew === null) return say("Not saved: both scores are needed.");
    const doubt = unlikely({ ns, ew }, round.rules, isKnockout());
    const go = () => (saving = check({ ns, ew }).catch(failed));
    return doubt ? say(`Not saved: ${doubt}`, { "It is right": go }) : go();
  }

  async function check(scores) {
    fill(question);
    const asked = typed();
    const game = await state.api.get(path).catch((error) => damagedGame(state, error));
    if (typed() !== asked) return;
    if (!sameSeats(game, listed)) throw new Error(`Other ${state.words.many} have this table now.`);
    const [old, isPenalized] = [replaces(game), hasPenalties(game)];
    const isLevel = isKnockout() && scores.ns === scores.ew;
    const refuseLevel = () => say("Not saved: a knockout game needs a winner. Play another hand, and type the new scores.");
    if (isLevel && !isPenalized) return refuseLevel();
    const save = (keep_penalties) => () =>
      isLevel && !keep_penalties ? refuseLevel() : (saving = send(game, { ...scores, keep_penalties }).catch(failed));
    if (!old && !isPenalized) return save(true)();
    const choices = isPenalized
      ? { "Save, and keep the penalties": save(true), "Save, and do not take the penalties off again": save(false) }
      : { "Save over it": save(true) };
    say(["Not saved yet.", old, isPenalized && "It has penalties."].filter(Boolean).join(" "), choices);
  }

  async function send(game, terms) {
    fill(question);
    const sent = typed();
    const ruling = { kind: "result", reason: REASON, ...terms };
    const reply = await state.send("POST", `${path}/rulings`, ruling, ifUnchanged(game));
    [saved, savedGame] = [sent, reply.game];
    showStatus();
  }

  function failed(error) {
    handled = "";
    const words = error.code === "stale" ? "The game has just changed." : error.message;
    say(`Not saved: ${words}`, { "Try again": submit });
  }

  function say(words, choices = {}) {
    const choice = ([label, act], at) => button(label, act, { id: `${id}-choice-${at}` });
    fill(question, h("p", { class: "notice bad" }, words), row(Object.entries(choices).map(choice)));
  }

  function showStatus() {
    const shown = h("div", null, statusOf(listed, savedGame));
    if (status.textContent !== shown.textContent) fill(status, shown);
  }

  function update(...now) {
    [state, round, listed] = now;
    table.textContent = listed.at_table ?? "–";
    element.setAttribute("aria-label", `Table ${table.textContent}${round.called ? `, round ${round.number}` : ""}`);
    SIDES.forEach((side, at) => (names[at].textContent = listed[side].team.name));
    showStatus();
  }

  return { element, update, saving: () => saving, isUnsaved: () => typed() !== "" && typed() !== saved };
}

function statusOf(game, savedGame) {
  const { status, ended_by, winner, hand_count, ns, ew } = game;
  const scores = `${figure(ns.score)} to ${figure(ew.score)}`;
  if (game.damaged) return badge("Damaged", "bad");
  if (status !== "final") return hand_count > 0 && badge(`In play: ${scores}`);
  const won = winner && [named(game[winner].team.name), " won"];
  if (ended_by === "forfeit") return [badge("Forfeit", "warn"), " ", won ? [won, " by forfeit"] : "Lost by both"];
  const isSaved = savedGame && SIDES.every((side) => savedGame[side].score === game[side].score);
  const penalty = isSaved && SIDES.some((side) => savedGame[side].penalty_points > 0) ? " after a penalty" : "";
  return [badge(`${isSaved ? "Saved" : "Final"}: ${scores}${penalty}`), " ", won || "A tie"];
}
