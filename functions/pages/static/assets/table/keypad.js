// The large buttons: who deals, the bids, then the tricks.

import { h, named } from "../shared/dom.js";
import { SIDES } from "../shared/sides.js";
import { TRICKS, allOf, clearBids, takeTricks } from "./draft.js";
import { CLOCKWISE, SEATS, bidsInWords, sum } from "./match.js";

const COUNTS = [...Array(TRICKS + 1).keys()];

export function pad(scorer) {
  const { draft, fixing } = scorer;
  if (!draft) return null;
  const title = `${fixing ? "Fix hand" : "Hand"} ${draft.number}: ${draft.step}`;
  return h(
    "section",
    { class: "card stack", "aria-labelledby": "step" },
    h(
      "div",
      { class: "row spread" },
      h("h2", { id: "step", tabindex: -1 }, title),
      !fixing && !scorer.isStranded && dealer(scorer),
    ),
    !fixing && interruption(scorer),
    draft.step === "bids" ? bids(scorer) : tricks(scorer),
    fixing &&
      h(
        "div",
        { class: "row spread" },
        h("button", { id: "cancel", onclick: () => scorer.stopFixing() }, "Cancel"),
        !fixing.entry?.isRecorded &&
          h("button", { id: "remove", class: "danger", onclick: () => scorer.remove() }, "Remove this hand"),
      ),
  );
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

function interruption(scorer) {
  const notice = (words, choice) =>
    h(
      "div",
      { class: "notice stack" },
      h("p", null, words),
      h("button", { id: "afresh", onclick: () => scorer.startAfresh() }, choice),
    );
  if (scorer.isStranded) {
    const { round } = scorer.draft.match;
    return notice(
      `This round ${round} game ended before this hand was saved. You can still save it.`,
      "Discard it",
    );
  }
  const words = "The sheet has changed while you were entering this hand. Check it before you save.";
  return scorer.isOvertaken && notice(words, `Go to hand ${scorer.table.nextHand}`);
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
    quiet("by-partner", isByPartner ? "Enter one bid for each team" : "Enter each player’s bid", switchOver),
  ];
}

function tricks(scorer) {
  const { draft, fixing } = scorer;
  const row = (side, place) => {
    const choose = (count) => scorer.change((draft) => takeTricks(draft, side, place, count));
    const { bids, blind, tricks } = draft[side];
    const own =
      tricks.length === 2 ? { bids: bids.slice(place, place + 1), blind: [blind[place]] } : draft[side];
    const verb = own.bids.length ? `bid ${bidsInWords(own)}, took` : "took";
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
    onward(fixing ? "Save the fix" : "Save hand", isWhole && !isOff, () => scorer.save()),
    draft.isUnchecked && h("p", { class: "muted" }, "These bids will be checked when the hand is sent."),
    !draft.style.bidsItself &&
      quiet("back", "Change the bids", () => scorer.change((draft) => (draft.step = "bids"))),
  ];
}

/** Radio buttons, so that a row is one stop for Tab, and the arrow keys move along it. */
function counts({ draft, table }, { kind, side, place, choose, verb, extra }) {
  const name = `${kind}-${side}-${place}`;
  const isPartner = draft[side][kind].length === 2;
  const who = isPartner ? table.playerAt(SEATS[side][place], draft.match) : draft.match[side].name;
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
  const team = isPartner && h("small", null, named(draft.match[side].name));
  return h(
    "div",
    { class: `counts ${side}`, role: "group", "aria-labelledby": name },
    h("div", { class: "who" }, h("p", { id: name }, h("strong", null, named(who)), ` ${verb} `, team), extra),
    h("div", { class: "keys" }, COUNTS.map(key)),
  );
}

const fault = (words) => words && h("p", { class: "notice bad", role: "alert" }, words);
const quiet = (id, words, onclick) => h("button", { id, class: "quiet", onclick }, words);
const onward = (words, isReady, onclick) =>
  h("button", { id: "onward", class: "primary large", disabled: !isReady, onclick }, words);
