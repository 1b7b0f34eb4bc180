// The outbox's questions in words, with what the players can answer.

import { h, named } from "../shared/dom.js";
import { SIDES } from "../shared/sides.js";
import { ask } from "./dialog.js";
import { callDirector } from "./director.js";
import { enterScore, scoreLines } from "./paper.js";
import { bidsInWords } from "./state/match.js";

export const questions = (table, scorer) =>
  table.outbox
    .entries()
    .filter((entry) => entry.question && entry.key !== scorer.fixing?.entry?.key)
    .map((entry) => card(entry, table, scorer));

function card(entry, table, scorer) {
  const { match, hand, score, key, question } = entry;
  const [title, detail, choices] = score ? scoreWording(entry, table) : wording(entry, table, scorer);
  const shown = (heading, figures) => (score ? scoreLines : version)(table, heading, match, figures);
  const button = ([words, choose], place) => {
    const onclick = async () => {
      await choose();
      table.sendNow();
    };
    return h("button", { id: `choice-${key}-${place}`, onclick }, words);
  };
  return h(
    "section",
    { class: "card stack trouble" },
    h("h2", null, title),
    h("p", null, detail),
    shown(`Entered here: round ${match.round}, table ${entry.place.table}`, score ?? hand),
    question.other && shown(score ? "Already saved" : `Already saved as hand ${question.other.number}`, question.other),
    Object.entries(choices).map(button),
  );
}

export function version(table, title, match, hand) {
  const line = (side) => {
    const { bids, tricks } = hand[side];
    const parts = [
      bids.length && `bid ${bidsInWords(hand[side])}`,
      !tricks.includes(null) && `took ${tricks.join(" + ")}`,
    ];
    return h("p", null, named(table.sideName(side, match)), ` ${parts.filter(Boolean).join(" and ")}`);
  };
  return h("div", { class: "version" }, h("strong", null, title), SIDES.map(line));
}

const canCall = ({ game }) => game && !game.freed;
const calling = (table) => canCall(table) && { "Call the director": () => callDirector(table) };

const discarding = (entry, { outbox }) => ({
  "Discard it": async () => {
    const choices = { "": "Keep it", discard: "Yes, discard it" };
    if (await ask("Discard what was entered here?", "It will not be scored.", choices)) outbox.remove(entry);
  },
});

/** [title, detail, choices], for a final score. */
function scoreWording(entry, table) {
  const { outbox } = table;
  const { kind, detail, other, mayChange } = entry.question;
  if (kind === "conflict") {
    const keep = { "Keep the one already saved": () => outbox.remove(entry) };
    const overrule = { "Use the one entered here": () => outbox.keepScore(entry, entry.score, other) };
    return mayChange
      ? ["This game has another final score", "The two do not agree. Which is right?", { ...keep, ...overrule }]
      : ["The final score came too late", "If the one entered here is right, show it to the director.", { ...calling(table), ...keep }];
  }
  const again = { "Change the score": () => enterScore(table, entry), "Try again": () => outbox.retry(entry) };
  return ["The final score was not accepted", detail, { ...calling(table), ...again, ...discarding(entry, table) }];
}

/** [title, detail, choices], for a hand. */
function wording(entry, table, scorer) {
  const { outbox } = table;
  const { kind, code, detail, other, mayChange, isShared } = entry.question;
  const name = `Hand ${entry.hand.number}`;
  const [remove, asNew] = [() => outbox.remove(entry), () => outbox.keepAsNew(entry)];
  const fix = () => scorer.fix({ entry });
  const [call, discard] = [calling(table), discarding(entry, table)];
  const otherwise = { ...call, "Try again": () => outbox.retry(entry), ...discard };

  switch (code ?? kind) {
    case "duplicate":
      return [
        `Another phone saved hand ${other.number}`,
        "Is the hand entered here the same one, or a new one?",
        { "It is the same hand": () => outbox.keepAsSame(entry), "It is a new hand": asNew },
      ];
    case "conflict":
      return [
        `${name} was entered twice`,
        other.struck ? "The organizer struck the one on the sheet." : "The two do not agree. Which is right?",
        {
          "Keep the one on the sheet": remove,
          [mayChange ? "Use the one entered here" : "Call the director to use the one entered here"]: () => {
            outbox.overrule(entry);
            if (!mayChange && canCall(table)) callDirector(table);
          },
          ...(!entry.isRecorded && { "Both: they are different hands": asNew }),
        },
      ];
    case "director":
      return [
        `${name} needs the director`,
        "A table can change only its latest hand. Show this to the director, and keep scoring.",
        { ...call, "Keep the one on the sheet": remove },
      ];
    case "not_removed":
      return [
        `${name} could not be removed`,
        isShared
          ? "It was entered a second time, so it stays on the sheet. If it is wrong, tell the director."
          : "It had reached the server, and now only the director can remove it.",
        { ...call, "Leave it": remove },
      ];
    case "unsaved":
      return [
        `${name} was not saved`,
        `Its game ${table.known?.called ? "ended or moved" : "ended"} before this hand was saved. If it was played, enter it for the organizer.`,
        { "Enter it": fix, "It was not played": remove },
      ];
    case "invalid_hand":
      return [`${name} breaks a rule`, detail, { "Fix it": fix, ...discard }];
    case "hand_out_of_order":
      return [`${name} is out of turn`, detail, { "Send it as the next hand": asNew, ...discard }];
    case "off_sheet":
      return [
        `${name} is no longer on the sheet`,
        "It was removed before this change arrived. If it was played, send it again.",
        { "Send it as the next hand": asNew, ...discard },
      ];
    case "game_over":
      return [
        `${name} can no longer be sent`,
        "Its game is over. If this hand should count, show it to the director, who can key it in.",
        { ...call, ...discard },
      ];
    case "wrong_game":
      return [
        `${name} belongs to other ${table.words.many}`,
        "The organizer has changed who plays here. If this hand should count, show it to the director.",
        otherwise,
      ];
    default:
      return [`${name} was not accepted`, detail, otherwise];
  }
}
