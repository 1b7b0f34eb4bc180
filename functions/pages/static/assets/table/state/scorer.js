// Taking a hand from its bids to the outbox, and fixing one.

import { isOver } from "./advice.js";
import { allOf, askForTricks, blankDraft, draftOf, handOf, styleOf } from "./draft.js";
import { isJustBefore } from "./entry.js";
import { addressed, asSeen, agreesWith, bySide, figuresOf, sameFigures, sameMatch } from "./match.js";

const BID_PATIENCE_MS = 4000;

const bidsKey = ({ round, table, current_hand }) => JSON.stringify([round, table, current_hand]);

export class Scorer {
  /** An earlier hand being fixed: { draft, entry }, or { draft, recorded }. The next hand waits behind it. */
  fixing = null;
  /** The number of a hand whose fix was cut short, because the table may no longer change it. */
  refusedFix = null;
  isBusy = false;
  #next;
  /** The hand that the players have asked for, though the advice was that the game is over. */
  #wanted;

  /** `endedBeforeBuzzer()` asks the players, and gives true, false, or null if they go back. */
  constructor(table, endedBeforeBuzzer) {
    Object.assign(this, { table, endedBeforeBuzzer });
    const stored = table.storage.get(table.place, "draft");
    this.#next = stored?.isTouched ? stored : null;
  }

  get draft() {
    if (this.fixing) return this.fixing.draft;
    const next = this.#isOpen && !this.table.unsentScore ? this.#next : null;
    return next && (next.isTouched || next.number === this.#wanted || !isOver(this.table.advice))
      ? next
      : null;
  }

  /** Whether the open form changes a saved hand, and does not merely finish one that was set aside. */
  get isFix() {
    return Boolean(this.fixing) && this.fixing.entry?.question?.kind !== "unsaved";
  }

  get #isOpen() {
    return Boolean(this.table.game) && this.table.game.status !== "final";
  }

  /** Another phone's hand that has taken the number of the one being entered here. */
  get overtakenBy() {
    const draft = this.#next;
    return draft?.isTouched && this.table.othersHands.find(({ number }) => number === draft.number);
  }

  /** The last hand, if another phone has only just saved it. */
  get justSaved() {
    const { othersHands, nextHand, now } = this.table;
    return othersHands.find((hand) => hand.number === nextHand - 1 && isJustBefore(hand, now()));
  }

  /** If so its bids are not sent ahead, or every phone would take them for the next hand's. */
  get #mayBeCopy() {
    const last = this.table.othersHands.find(({ number }) => number === this.#next.number - 1);
    return Boolean(this.justSaved || (last && agreesWith(last, this.#next)));
  }

  /** The server keeps a hand's bids until the hand arrives, which one that was removed here may never do. */
  get #bidsInPlay() {
    const { game, storage, place } = this.table;
    return storage.get(place, "removed-bids") === bidsKey(game) ? null : game.current_hand;
  }

  /** Keep up with the game, but never wipe figures that someone here has entered. */
  follow() {
    const { game, match, known } = this.table;
    if (!known || this.isBusy) return;
    this.#followFix();
    if (this.#next && !(this.#isOpen && sameMatch(this.#next.match, match))) this.#setAside();
    if (!this.#isOpen) return;
    const [draft, number] = [this.#next, this.table.nextHand];
    const buzzer = { ends_at: game.ends_at, stopsAtBuzzer: game.advice.at_buzzer?.action === "stop" };
    if (draft?.isTouched) {
      const before = JSON.stringify(draft);
      Object.assign(draft, buzzer, this.overtakenBy ? null : { number });
      if (JSON.stringify(draft) !== before) this.#store();
      return;
    }
    const [style, bids] = [styleOf(known.round.rules, number), this.#bidsInPlay];
    const byPartner = draft?.ns.bids.length ? draft.ns.bids.length === 2 : undefined;
    this.#next =
      bids?.number === number ? draftOf(match, style, bids) : blankDraft(match, number, style, byPartner);
    Object.assign(this.#next, buzzer);
  }

  /** Its game has ended, or left the table. If it may have been played, it becomes a question, and leaves the pad free. */
  #setAside() {
    const { outbox, place, now } = this.table;
    const draft = this.#next;
    const { match, style, ends_at } = draft;
    const tricks = allOf(draft, "tricks");
    const wasStopped = draft.stopsAtBuzzer && now() >= Date.parse(ends_at);
    const mayBePlayed = wasStopped ? tricks.some((count) => count !== null) : tricks.length > 0;
    if (draft.isTouched && mayBePlayed) {
      outbox.add({ place, match, style, hand: handOf(draft), question: { kind: "unsaved", ends_at } });
    }
    this.#next = null;
    this.#store();
  }

  /** A hand may be sent, or pass out of the table's hands, while its form is open. */
  #followFix() {
    if (!this.fixing) return;
    const { table } = this;
    const { draft, entry, recorded } = this.fixing;
    const current = entry && table.outbox.current(entry);
    const isThisGame =
      table.game && table.isHere(entry?.place ?? table.place) && sameMatch(draft.match, table.match);
    const line = isThisGame ? table.fixable : null;
    if (current && (entry.question ? current.question : line?.entry?.key === entry.key)) {
      this.fixing = { draft, entry: current };
    } else if (line && !line.entry && line.hand.number === (entry?.hand ?? recorded).number) {
      draft.number = line.hand.number;
      this.fixing = { draft, recorded: recorded ?? entry.hand };
    } else {
      this.refusedFix = draft.isTouched ? draft.number : null;
      this.fixing = null;
    }
  }

  change(edit) {
    const { draft } = this;
    edit(draft);
    Object.assign(draft, { isTouched: true, fault: null });
    this.refusedFix = null;
    this.#keep();
  }

  /** The hand being entered is the one that another phone has saved, or a final score has taken its place. */
  startAfresh() {
    if (this.#next) this.#next.isTouched = false;
    this.#keep();
  }

  /** The hand being entered comes after the one that another phone has saved. */
  keepAsNew() {
    const draft = this.#next;
    Object.assign(draft, {
      distinct: [...(draft.distinct ?? []), draft.number],
      number: this.table.nextHand,
    });
    this.#keep();
  }

  playOn() {
    this.#wanted = this.table.nextHand;
    this.table.onChange();
  }

  /** Bids that cannot be checked now are checked with their hand, so play never waits for the network. */
  async placeBids() {
    const { draft, table } = this;
    if (this.isBusy || !draft) return;
    let error = table.fault;
    const isInTurn = !this.fixing && draft.number === table.game.next_hand && !this.#mayBeCopy;
    if (isInTurn && !error) {
      const bids = { ...handOf(draft), ...bySide((side) => ({ ...draft[side], tricks: [] })) };
      const options = { tries: 1, patience: BID_PATIENCE_MS };
      const saying = table.say(draft.match, "PUT", "/bids", addressed(bids, draft.match), options);
      error = await this.#busyWith(saying.then(() => null).catch((refusal) => refusal));
    }
    draft.fault = error?.code === "invalid_hand" ? error.message : null;
    draft.isUnchecked = !this.fixing && Boolean(error || !isInTurn);
    if (!draft.fault) askForTricks(draft);
    this.#keep();
  }

  async save() {
    this.follow();
    const { draft, fixing, table } = this;
    if (this.isBusy || draft?.step !== "tricks" || allOf(draft, "tricks").includes(null)) return;
    const { outbox, place } = table;
    const fields = { place, match: draft.match, style: draft.style, hand: handOf(draft) };
    if (fixing?.recorded) {
      outbox.add({ ...fields, replaces: [figuresOf(fixing.recorded)], isRecorded: true });
    } else if (this.isFix) {
      outbox.amend(fixing.entry, { ...fields.hand, number: fixing.entry.hand.number });
    } else {
      const played_at = await this.#busyWith(this.#whenPlayed(fixing?.entry.question ?? draft));
      if (!played_at) return table.onChange();
      if (fixing) outbox.amend(fixing.entry, { ...fields.hand, played_at });
      else this.#addNew({ ...fields, hand: { ...fields.hand, played_at }, distinct: draft.distinct ?? [] });
    }
    this.stopFixing();
    return table.sendNow();
  }

  /** Nobody enters again a hand that the sheet shows with another scored after it. */
  #addNew(fields) {
    const { table } = this;
    const lines = table.game && sameMatch(fields.match, table.match) ? table.lines : [];
    const shown = lines.filter(({ hand, entry }) => !entry && hand.number < fields.hand.number);
    const earlier = shown.slice(0, -1).map(({ hand }) => hand.number);
    table.outbox.add({ ...fields, distinct: [...fields.distinct, ...earlier] });
    this.#next.isTouched = false;
  }

  fix({ hand, entry }) {
    const { match, known } = this.table;
    this.fixing = entry
      ? { draft: draftOf(entry.match, entry.style, hand ?? entry.hand), entry }
      : { draft: draftOf(match, styleOf(known.round.rules, hand.number), hand), recorded: hand };
    if (entry?.question?.code === "invalid_hand") {
      const { draft } = this.fixing;
      Object.assign(draft, {
        fault: entry.question.detail,
        step: draft.style.bidsItself ? "tricks" : "bids",
      });
    }
    this.table.onChange();
  }

  stopFixing() {
    this.fixing = null;
    this.#keep();
  }

  /** Remove the hand being fixed. One that is on the sheet goes now or not at all, and then this rejects. */
  async remove(number) {
    const { table } = this;
    this.follow();
    const { entry, recorded } = this.fixing ?? {};
    this.stopFixing();
    if (!entry && !(recorded && sameFigures(recorded, table.fixable.hand))) {
      this.refusedFix = number;
      return table.onChange();
    }
    if (entry) {
      if (table.game?.current_hand?.number === entry.hand.number && sameMatch(entry.match, table.match))
        table.storage.put(table.place, "removed-bids", bidsKey(table.game));
      table.outbox.remove(entry);
      return table.sendNow();
    }
    const { game } = table;
    await table.say(game, "DELETE", `/hands/${recorded.number}`, undefined, { headers: asSeen(game) });
  }

  async #whenPlayed({ ends_at }) {
    const { table } = this;
    const now = table.now();
    const buzzer = ends_at ? Date.parse(ends_at) : Infinity;
    const earlier = this.fixing ? [] : table.lines;
    const isAlreadyPast = earlier.some(({ hand }) => Date.parse(hand.played_at) >= buzzer);
    if (now < buzzer || isAlreadyPast) return new Date(now).toISOString();
    const wasBefore = await this.endedBeforeBuzzer();
    return wasBefore === null ? null : new Date(wasBefore ? buzzer - 1000 : now).toISOString();
  }

  async #busyWith(work) {
    this.isBusy = true;
    this.table.onChange();
    return work.finally(() => (this.isBusy = false));
  }

  #store() {
    this.table.storage.put(this.table.place, "draft", this.#next);
  }

  #keep() {
    this.#store();
    this.table.onChange();
  }
}
