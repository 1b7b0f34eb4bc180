// Taking a hand from its bids to the outbox, and fixing one.

import { SIDES } from "../shared/sides.js";
import { serverNow } from "../shared/time.js";
import { ask, orExplain } from "./dialog.js";
import { allOf, askForTricks, blankDraft, draftOf, handOf, styleOf } from "./draft.js";
import { addressed, asSeen, bySide, figuresOf, sameMatch } from "./match.js";

const BID_PATIENCE_MS = 4000;
/** A draft that has been saved or discarded, and only waits to be replaced. */
const SPENT = { isTouched: false, isSpent: true };

export class Scorer {
  /** An earlier hand being fixed: { draft, entry }, or { draft, recorded }. The next hand waits behind it. */
  fixing = null;
  isBusy = false;
  #next;

  constructor(table) {
    this.table = table;
    this.#next = table.storage.get("draft");
  }

  get draft() {
    return this.fixing?.draft ?? (this.#isOpen || this.isStranded ? this.#next : null);
  }

  /** Whether its game ended between reaching a hand's tricks and saving them. */
  get isStranded() {
    const draft = this.#next;
    if (!draft || draft.isSpent || allOf(draft, "tricks").length === 0) return false;
    // A hand that bids itself starts at its tricks, with nothing entered.
    if (!draft.isTouched && draft.style.bidsItself) return false;
    return !this.#isOpen || !sameMatch(draft.match, this.table.match);
  }

  get #isOpen() {
    return Boolean(this.table.game) && this.table.game.status !== "final";
  }

  /** Whether the sheet has moved on, from another device, while this hand was being entered. */
  get isOvertaken() {
    return this.draft?.number !== this.table.nextHand;
  }

  /** Keep up with the game, but never wipe or renumber figures that someone here has entered. */
  follow() {
    const { game, match, known } = this.table;
    if (!game || this.isBusy) return;
    const [draft, number] = [this.#next, this.table.nextHand];
    const isThisGame = draft && sameMatch(draft.match, match);
    if (isThisGame) this.#noteBuzzer(draft);
    if (isThisGame && draft.isTouched && !this.#addsNothing(draft)) return;
    if (this.isStranded && (!isThisGame || draft.number >= number)) return;
    const [style, bids] = [styleOf(known.round.rules, number), game.current_hand];
    const byPartner = isThisGame && draft.ns.bids.length ? draft.ns.bids.length === 2 : undefined;
    this.#next =
      bids?.number === number ? draftOf(match, style, bids) : blankDraft(match, number, style, byPartner);
    Object.assign(this.#next, { ends_at: game.ends_at, isSpent: !this.#isOpen });
  }

  /** The draft keeps its own game's buzzer, as the table may move on before it is saved. */
  #noteBuzzer(draft) {
    const { ends_at } = this.table.game;
    if (ends_at === draft.ends_at || (!ends_at && !this.#isOpen)) return;
    draft.ends_at = ends_at;
    if (draft.isTouched) this.table.storage.put("draft", draft);
  }

  change(edit) {
    const { draft } = this;
    edit(draft);
    Object.assign(draft, { isTouched: true, fault: null });
    this.#keep();
  }

  startAfresh() {
    Object.assign(this.#next, SPENT);
    this.#keep();
  }

  /** Bids that cannot be checked now are checked with their hand, so play never waits for the network. */
  async placeBids() {
    const { draft, table } = this;
    if (this.isBusy) return;
    let error = table.fault;
    const isInTurn = !this.fixing && !this.isStranded && draft.number === table.game.next_hand;
    if (isInTurn && !error) {
      const bids = { ...handOf(draft), ...bySide((side) => ({ ...draft[side], tricks: [] })) };
      const options = { tries: 1, patience: BID_PATIENCE_MS };
      const saying = table.say(draft.match, "PUT", "/bids", addressed(bids, draft.match), options);
      error = await this.#busyWith(saying.catch((refusal) => refusal));
    }
    draft.fault = error?.code === "invalid_hand" ? error.message : null;
    draft.isUnchecked = !this.fixing && Boolean(error || !isInTurn);
    if (!draft.fault) askForTricks(draft);
    this.#keep();
  }

  async save() {
    const { draft, fixing, table } = this;
    if (this.isBusy) return;
    const { match, style } = draft;
    if (fixing?.entry) {
      table.outbox.amend(fixing.entry, handOf(draft));
    } else if (fixing) {
      const replaces = [figuresOf(fixing.recorded)];
      table.outbox.add({ match, style, hand: handOf(draft), replaces, isRecorded: true });
    } else {
      const played_at = await this.#busyWith(this.#whenPlayed(draft));
      if (!played_at) return table.onChange();
      table.outbox.add({ match, style, hand: { ...handOf(draft), played_at } });
      Object.assign(draft, SPENT);
    }
    this.stopFixing();
    table.hurry();
  }

  fix({ hand, entry }) {
    const { match, known, game } = this.table;
    this.fixing = entry
      ? { draft: draftOf(entry.match, entry.style, entry.hand), entry }
      : { draft: draftOf(match, styleOf(known.round.rules, hand.number), hand), recorded: hand, game };
    if (entry?.trouble?.code === "invalid_hand") {
      const { draft } = this.fixing;
      Object.assign(draft, { fault: entry.trouble.detail, step: draft.style.bidsItself ? "tricks" : "bids" });
    }
    this.table.onChange();
  }

  stopFixing() {
    this.fixing = null;
    this.#keep();
  }

  async remove() {
    const { draft, entry, game } = this.fixing;
    const choices = { "": "Keep it", remove: "Yes, remove it" };
    if (!(await ask(`Remove hand ${draft.number}?`, "It will not be scored.", choices))) return;
    if (entry) this.table.outbox.discard(entry);
    else {
      const saying = this.table.say(game, "DELETE", `/hands/${draft.number}`, undefined, {
        headers: asSeen(game),
      });
      await orExplain(saying);
    }
    this.stopFixing();
  }

  async #whenPlayed({ match, ends_at }) {
    const { table } = this;
    const now = serverNow();
    const earlier = table.game && sameMatch(match, table.match) ? table.lines : table.outbox.entries(match);
    const buzzer = ends_at ? Date.parse(ends_at) : Infinity;
    const isAlreadyPast = earlier.some(({ hand }) => Date.parse(hand.played_at) >= buzzer);
    if (now < buzzer || isAlreadyPast) return new Date(now).toISOString();
    const answer = await ask("Did this hand end before the buzzer?", "Go by when its last trick was taken.", {
      before: "Yes, before the buzzer",
      after: "No, after the buzzer",
      "": "Go back",
    });
    return answer && new Date(answer === "before" ? buzzer - 1000 : now).toISOString();
  }

  /** Another device has recorded this hand, with the same bids and no other tricks. */
  #addsNothing(draft) {
    const hand = this.table.lines.find((line) => line.hand.number === draft.number)?.hand;
    const agrees = (kind) => SIDES.every((side) => String(hand[side][kind]) === String(draft[side][kind]));
    const isBlank = (kind) => allOf(draft, kind).every((count) => count === null);
    return hand && ["bids", "tricks"].every((kind) => isBlank(kind) || agrees(kind));
  }

  async #busyWith(work) {
    this.isBusy = true;
    this.table.onChange();
    return work.finally(() => (this.isBusy = false));
  }

  #keep() {
    this.table.storage.put("draft", this.#next);
    this.table.onChange();
  }
}
