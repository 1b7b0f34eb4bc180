// A round's results from paper, typed down one grid. Each row is saved as it is left.

import { figure, fill, h } from "../../shared/dom.js";
import { SIDES } from "../../shared/sides.js";
import { ifUnchanged } from "../as-shown.js";
import { hasPenalties, replaces, scoreIn, unlikely } from "../paper-checks.js";
import { badge, button, card, hint, row } from "../parts.js";

const REASON = "From the paper sheet";

/** Each game's row, kept so that what is typed and not yet saved outlasts a look at another tab. */
const rows = new Map();

addEventListener("beforeunload", (leaving) => {
  if ([...rows.values()].some((each) => each.isUnsaved())) leaving.preventDefault();
});

export default function paperTab(state, place) {
  const [rounds, list] = [row(), h("div", { class: "paper" })];
  const about = hint("Leave out the winner’s bonus. Enter or Tab moves on, and saves a row that has both scores.");
  const number = Number(place.round ?? state.tournament.current_round);

  function draw() {
    const link = (each) =>
      h(
        "a",
        {
          id: `paper-round-${each.number}`,
          class: `button ${each.number === number ? "primary" : ""}`,
          href: state.address({ tab: "paper", round: each.number }),
          "aria-label": `Round ${each.number}`,
        },
        each.number,
      );
    const started = state.rounds.filter((each) => each.started_at);
    const round = started.find((each) => each.number === number);
    fill(rounds, round ? ["Round", started.map(link)] : hint("Results can be typed here once a round starts."));
    const shown = (round?.games ?? []).map((game) => rowFor(state, round, game));
    // Put back only when they differ, or the keyboard would lose its place.
    const isSame = shown.length === list.children.length && shown.every((each, at) => each === list.children[at]);
    if (!isSame) fill(list, shown);
  }

  return { element: card("Results from paper", rounds, about, list), draw };
}

function rowFor(state, round, game) {
  const key = [state.id, round.number, game.table, ...SIDES.map((side) => game[side].team.id)].join("-");
  if (!rows.has(key)) rows.set(key, paperRow(`/rounds/${round.number}/games/${game.table}`, game.table));
  rows.get(key).update(state, round.rules, game);
  return rows.get(key).element;
}

function paperRow(path, table) {
  let [state, rules, listed] = [];
  /** The scores last saved or asked about, so that leaving the row again does not send them again. */
  let [handled, saved] = ["", ""];
  const field = (side) => h("input", { id: `paper-${table}-${side}`, autocomplete: "off", onkeydown });
  const [fields, names] = [SIDES.map(field), SIDES.map(() => h("bdi"))];
  const status = h("div", { class: "status", "aria-live": "polite" });
  const question = h("div", { class: "question", role: "alert" });
  const labels = fields.map((each, at) => h("label", null, names[at], each));
  const element = h("div", { role: "group", "aria-label": `Table ${table}` }, h("b", null, table), labels, status, question);
  const typed = () => fields.map((each) => each.value.trim()).join(" ").trim();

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
    const doubt = unlikely({ ns, ew }, rules);
    const go = () => check({ ns, ew }).catch(failed);
    return doubt ? say(`Not saved: ${doubt}`, { "It is right": go }) : go();
  }

  async function check(scores) {
    fill(question);
    const asked = typed();
    const game = await state.api.get(path);
    if (typed() !== asked) return;
    if (SIDES.some((side) => game[side].team.id !== listed[side].team.id)) throw new Error("Other teams have this table now.");
    const save = (keep_penalties) => () => send(game, { ...scores, keep_penalties }).catch(failed);
    const [old, isPenalized] = [replaces(game), hasPenalties(game)];
    if (!old && !isPenalized) return save(true)();
    const choices = isPenalized
      ? { "Save, and keep the penalties": save(true), "Save: the paper allows for them": save(false) }
      : { "Save over it": save(true) };
    say(["Not saved yet.", old, isPenalized && "It has penalties."].filter(Boolean).join(" "), choices);
  }

  async function send(game, terms) {
    fill(question);
    const sent = typed();
    await state.send("POST", `${path}/rulings`, { kind: "result", reason: REASON, ...terms }, ifUnchanged(game));
    saved = sent;
    showStatus();
  }

  function failed(error) {
    handled = "";
    const words = error.code === "stale" ? "The game has just changed." : error.message;
    say(`Not saved: ${words}`, { "Try again": submit });
  }

  function say(words, choices = {}) {
    const choice = ([label, act], at) => button(label, act, { id: `paper-${table}-choice-${at}` });
    fill(question, h("p", { class: "notice bad" }, words), row(Object.entries(choices).map(choice)));
  }

  function showStatus() {
    const scores = `${figure(listed.ns.score)} to ${figure(listed.ew.score)}`;
    const words = listed.status === "final" ? `${saved ? "Saved" : "Final"}: ${scores}` : listed.hand_count > 0 && `In play: ${scores}`;
    if (status.textContent !== (words || "")) fill(status, words && badge(words));
  }

  function update(...now) {
    [state, rules, listed] = now;
    SIDES.forEach((side, at) => (names[at].textContent = listed[side].team.name));
    showStatus();
  }

  return { element, update, isUnsaved: () => typed() !== "" && typed() !== saved };
}
