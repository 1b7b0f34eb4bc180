// The large buttons: who deals, the bids, then the tricks.

import { h, named } from "../shared/dom.js";
import { SEATS, seatName } from "../shared/seats.js";
import { SIDES } from "../shared/sides.js";
import { ask, orExplain } from "./dialog.js";
import { version } from "./questions.js";
import { TRICKS, allOf, clearBids, takeTricks } from "./state/draft.js";
import { CLOCKWISE, bidsInWords, sum } from "./state/match.js";

const COUNTS = [...Array(TRICKS + 1).keys()];

export async function endedBeforeBuzzer() {
  const answer = await ask("Did this hand end before the buzzer?", "Go by when its last trick was taken.", {
    before: "Yes, before the buzzer",
    after: "No, after the buzzer",
    "": "Go back",
  });
  return answer ? answer === "before" : null;
}

export const pad = (scorer) => [
  scorer.refusedFix && fault(`Hand ${scorer.refusedFix} was not changed: only the director can do that now.`),
  form(scorer),
];

function form(scorer) {
  const { draft, fixing } = scorer;
  if (!draft) return null;
  const name = `${scorer.isFix ? "Fix hand" : "Hand"} ${draft.number}`;
  const title = `${!fixing && scorer.table.isNextHandInDoubt ? "Next hand" : name}: ${draft.step}`;
  return h(
    "section",
    { class: "card stack", "aria-labelledby": "step" },
    h(
      "div",
      { class: "row spread" },
      h("h2", { id: "step", tabindex: -1 }, title),
      !fixing && dealer(scorer),
    ),
    !fixing && otherPhone(scorer),
    draft.step === "bids" ? bids(scorer) : tricks(scorer),
    fixing &&
      h(
        "div",
        { class: "row spread" },
        h("button", { id: "cancel", onclick: () => scorer.stopFixing() }, "Cancel"),
        !fixing.entry?.isRecorded &&
          h("button", { id: "remove", class: "danger", onclick: () => remove(scorer) }, "Remove this hand"),
      ),
  );
}

async function remove(scorer) {
  const { draft, entry } = scorer.fixing;
  const detail =
    entry?.state === "sent"
      ? "It may have reached the server. This page will say if it cannot be removed."
      : "It will not be scored.";
  if (await ask(`Remove hand ${draft.number}?`, detail, { "": "Keep it", remove: "Yes, remove it" })) {
    await orExplain(scorer.remove(draft.number), "The hand may still be on the sheet. Check, and try again.");
  }
}

function dealer(scorer) {
  const { table, draft } = scorer;
  const inTurn = draft.number > 1 && table.dealerOf(draft.number);
  if (inTurn) return h("p", { class: "deals" }, named(table.playerAt(inTurn)), " deals");
  const option = (seat) =>
    h("option", { value: seat, selected: draft.dealer === seat }, `${table.playerAt(seat)} deals`);
  const onchange = ({ target }) => scorer.change((draft) => (draft.dealer = target.value || null));
  const question = draft.number === 1 ? "Who cut highest?" : "Who deals?";
  return h(
    "select",
    { id: "dealer", "aria-label": question, onchange },
    h("option", { value: "" }, question),
    CLOCKWISE.map(option),
  );
}

function otherPhone(scorer) {
  const { overtakenBy, justSaved, draft } = scorer;
  if (!overtakenBy)
    return justSaved && h("p", { class: "notice" }, `Another phone just saved hand ${justSaved.number}.`);
  return h(
    "div",
    { id: "overtaken", class: "notice stack", role: "alert" },
    h("p", null, `Another phone just saved hand ${overtakenBy.number}. Are you entering a new one?`),
    version(scorer.table, "On the sheet", draft.match, overtakenBy),
    h("button", { id: "afresh", onclick: () => scorer.startAfresh() }, "It is the same hand"),
    h("button", { id: "as-new", onclick: () => scorer.keepAsNew() }, "It is a new hand"),
  );
}

function bids(scorer) {
  const { draft } = scorer;
  const isByPartner = draft.ns.bids.length === 2;
  const row = (side, place) => {
    const choose = (count) => scorer.change((draft) => (draft[side].bids[place] = count));
    const onchange = ({ target }) => scorer.change((draft) => (draft[side].blind[place] = target.checked));
    const box = h("input", {
      type: "checkbox",
      id: `blind-${side}-${place}`,
      checked: draft[side].blind[place],
      onchange,
    });
    const blind = draft.style.hasBlind && h("label", { class: "blind" }, box, "Blind");
    return counts(scorer, { kind: "bids", side, place, choose, verb: "bid", extra: blind });
  };
  const switchOver = () => scorer.change((draft) => clearBids(draft, isByPartner ? 1 : 2));
  return [
    SIDES.map((side) => draft[side].bids.map((_, place) => row(side, place))),
    fault(draft.fault),
    onward(scorer.isBusy ? "Checking…" : "Next: tricks", !allOf(draft, "bids").includes(null), () =>
      scorer.placeBids(),
    ),
    quiet("by-partner", isByPartner ? `Enter one bid for each ${scorer.table.words.side}` : "Enter each player’s bid", switchOver),
  ];
}

function tricks(scorer) {
  const { draft, fixing } = scorer;
  const row = (side, place) => {
    const choose = (count) => scorer.change((draft) => takeTricks(draft, side, place, count));
    const { bids, blind, tricks } = draft[side];
    const own =
      tricks.length === 2 ? { bids: bids.slice(place, place + 1), blind: [blind[place]] } : draft[side];
    const verb = own.bids.length
      ? `bid ${bidsInWords(own, draft.style.hasNil && bids.length === 2)}, took`
      : "took";
    return counts(scorer, { kind: "tricks", side, place, choose, verb });
  };
  const taken = allOf(draft, "tricks");
  const [isWhole, total] = [!taken.includes(null), sum(taken)];
  const isOff = total > TRICKS || (isWhole && total < TRICKS);
  const advice = draft.style.bidsItself ? "This hand has no bids. Play it, then" : "After the last trick,";
  return [
    !fixing && h("p", { class: "muted" }, `${advice} tap how many were taken.`),
    SIDES.map((side) => draft[side].tricks.map((_, place) => row(side, place))),
    fault(isOff ? `The tricks add up to ${total}; a hand has ${TRICKS}.` : draft.fault),
    onward(scorer.isFix ? "Save the fix" : "Save hand", isWhole && !isOff, () => scorer.save()),
    draft.isUnchecked && h("p", { class: "muted" }, "These bids will be checked when the hand is sent."),
    !draft.style.bidsItself &&
      quiet("back", "Change the bids", () => scorer.change((draft) => (draft.step = "bids"))),
  ];
}

/** Radio buttons, so that a row is one stop for Tab, and the arrow keys move along it. */
function counts({ draft, table }, { kind, side, place, choose, verb, extra }) {
  const name = `${kind}-${side}-${place}`;
  const isPartner = draft[side][kind].length === 2;
  const [seat, team] = [SEATS[side][place], draft.match[side]];
  const who = isPartner ? table.playerAt(seat, draft.match) : table.sideName(side, draft.match);
  const key = (count) => {
    const checked = draft[side][kind][place] === count;
    const isNil = count === 0 && kind === "bids" && isPartner && draft.style.hasNil;
    const radio = h("input", {
      type: "radio",
      name,
      id: `${name}-${count}`,
      checked,
      onchange: () => choose(count),
    });
    return h("label", null, radio, h("span", null, isNil ? "Nil" : count));
  };
  const where = isPartner && h("small", null, "(", team.members ? seatName(seat) : named(team.name), ")");
  return h(
    "div",
    { class: `counts ${side}`, role: "group", "aria-labelledby": name },
    h("div", { class: "who" }, h("p", { id: name }, h("strong", null, named(who)), where, ` ${verb}`), extra),
    h("div", { class: "keys" }, COUNTS.map(key)),
  );
}

const fault = (words) => words && h("p", { class: "notice bad", role: "alert" }, words);
const quiet = (id, words, onclick) => h("button", { id, class: "quiet", onclick }, words);
const onward = (words, isReady, onclick) =>
  h("button", { id: "onward", class: "primary large", disabled: !isReady, onclick }, words);
