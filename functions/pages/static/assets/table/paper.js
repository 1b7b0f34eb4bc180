// A game that was scored on paper: entering its final score, and showing it until the server has it.

import { figure, fill, h, named } from "../shared/dom.js";
import { SIDES, SIDE_NAMES } from "../shared/sides.js";
import { card } from "./card.js";
import { bySide, finalScoreOf } from "./state/match.js";

export function paper(table, scorer) {
  const { game, unsentScore } = table;
  if (unsentScore && !unsentScore.question) {
    return card(
      "The final score is not sent yet",
      scoreLines(table, "Entered here", unsentScore.match, unsentScore.score),
      h("p", { class: "muted" }, "It is kept on this device, and goes by itself. Keep the paper until it has gone."),
      h("button", { id: "change-score", onclick: () => enterScore(table, unsentScore) }, "Change the score"),
    );
  }
  if (unsentScore || scorer.fixing || !game?.advice.may_send_result || game.status === "final") return null;
  const onclick = async () => (await enterScore(table)) && scorer.startAfresh();
  const button = (look) => h("button", { id: "final-score", class: look, onclick }, "Enter the final score");
  return table.lines.length ? button("quiet") : card("Scoring on paper?", button("primary large"));
}

export const scoreLines = (table, title, match, score) =>
  h(
    "div",
    { class: "version" },
    h("strong", null, title),
    SIDES.map((side) => h("p", null, named(table.sideName(side, match)), ` ${figure(score[side])}`)),
  );

/** For the game here, or else in place of an entry's. Gives whether a score was entered. */
export async function enterScore(table, entry) {
  // Taken now, since another game may come to the table while the players type.
  const { game, match, place, outbox } = table;
  const seen = entry ? null : finalScoreOf(game);
  const isThisGame = !entry || entry.key === table.unsentScore?.key;
  const score = await askForScore({
    names: bySide((side) => table.sideName(side, entry?.match)),
    given: entry?.score ?? seen,
    penalties: bySide((side) => (isThisGame ? game[side].penalty_points : 0)),
    needsWinner: isThisGame && game.advice.extra_hand_if_level,
    replacesHands: isThisGame && table.lines.length > 0,
  });
  if (!score) return false;
  outbox.keepScore(entry ?? { place, match }, score, entry?.score ?? seen);
  table.sendNow();
  return true;
}

function askForScore({ names, given, penalties, needsWinner, replacesHands }) {
  const boxes = bySide((side) => scoreBox(side, names[side], given?.[side]));
  const verdict = h("p", { class: "verdict", role: "status" });
  const send = h("button", { id: "send-score", class: "primary large", value: "send" }, "Send the score");
  const read = () => bySide((side) => boxes[side].read());

  function check() {
    const score = read();
    const isWhole = SIDES.every((side) => score[side] !== null);
    const counted = bySide((side) => score[side] - penalties[side]);
    send.disabled = !isWhole || (needsWinner && counted.ns === counted.ew);
    fill(verdict, isWhole ? outcome(names, counted, needsWinner) : "Enter both scores.");
  }

  const penalty = (side) =>
    penalties[side] > 0 &&
    h("p", { class: "notice" }, "A penalty of ", penalties[side], " will come off the score of ", named(names[side]), ". Do not take it off yourself.");
  const dialog = h(
    "dialog",
    { "aria-label": "Final score" },
    h(
      "form",
      { class: "stack", method: "dialog", oninput: check },
      h("h2", null, "Final score"),
      h("p", { class: "muted" }, "As on the paper, with no bonus for the win.", replacesHands && " It replaces the hands entered so far."),
      SIDES.map((side) => [boxes[side].element, penalty(side)]),
      verdict,
      send,
      h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
    ),
  );
  check();
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue ? read() : null);
    }),
  );
}

/** A phone's pad of digits has no minus sign, so there is a tick for that. */
function scoreBox(side, name, given) {
  const id = `paper-${side}`;
  const box = h("input", { id, inputmode: "numeric", autocomplete: "off", maxlength: 6, value: given == null ? null : Math.abs(given) });
  const minus = h("input", { type: "checkbox", id: `${id}-minus`, checked: given < 0 });
  const read = () => {
    const [, sign, digits] = /^([-−]?)(\d{1,5})$/.exec(box.value.trim()) ?? [];
    return digits ? (sign || minus.checked ? 0 - digits : Number(digits)) : null;
  };
  const element = h(
    "div",
    { class: `paper-score ${side}`, role: "group", "aria-labelledby": `${id}-name` },
    h("label", { id: `${id}-name`, for: id }, h("strong", null, named(name)), h("small", null, SIDE_NAMES[side])),
    box,
    h("label", { class: "blind" }, minus, "Below zero"),
  );
  return { element, read };
}

/** Said before the score is sent, so that two scores in each other's boxes are noticed. */
function outcome(names, score, needsWinner) {
  if (score.ns === score.ew) return needsWinner ? "This game needs a winner. Play one more hand." : "A tie.";
  const [won, lost] = score.ns > score.ew ? SIDES : [...SIDES].reverse();
  return ["Won by ", h("strong", null, named(names[won])), `, ${figure(score[won])} to ${figure(score[lost])}.`];
}
