// A phone with the table page's own state machine on it, and a network that the test controls.

import { Api, Refused, Unreachable } from "../../../functions/pages/static/assets/shared/api.js";
import { takeTricks } from "../../../functions/pages/static/assets/table/state/draft.js";
import { Scorer } from "../../../functions/pages/static/assets/table/state/scorer.js";
import { DeviceStorage } from "../../../functions/pages/static/assets/table/state/storage.js";
import { Table } from "../../../functions/pages/static/assets/table/state/table.js";
import { now, request } from "./hall.mjs";

// A network gives each request's fate. A `late` request times out, and arrives when the test says.
export const ONLINE = () => "answered";
export const OFFLINE = () => "lost";
export const WRITES_UNANSWERED = (method) => (method === "GET" ? "lost" : "unanswered");

class HallApi extends Api {
  constructor(phone, tournament, token) {
    super(tournament, token);
    this.phone = phone;
  }

  /** One try, since `Api` waits on the real clock between tries. */
  send(method, path, body, options) {
    return super.send(method, path, body, { ...options, tries: 1 });
  }

  async request(method, path, { body, headers } = {}) {
    const arrive = () => request(method, this.prefix + path, this.token, body, headers);
    const fate = this.phone.network(method);
    if (fate === "late") this.phone.late.push(arrive);
    if (fate === "unanswered") arrive();
    if (fate !== "answered") throw new Unreachable();
    const reply = arrive();
    if (reply.status >= 500) throw new Error(reply.body);
    if (reply.status >= 400) throw new Refused(reply.status, JSON.parse(reply.body));
    return {
      status: reply.status,
      headers: new Headers(reply.headers),
      json: async () => JSON.parse(reply.body),
    };
  }
}

/** Like a browser's, its own keys are its items. */
export class LocalStorage {
  getItem(name) {
    return this[name] ?? null;
  }

  setItem(name, text) {
    this[name] = text;
  }

  removeItem(name) {
    delete this[name];
  }
}

export class Phone {
  network = ONLINE;
  late = [];
  localStorage = new LocalStorage();
  /** The players' answer when they are asked. */
  endedBeforeBuzzer = false;

  /** Load the page. Nothing is left of the last one but the storage. */
  async open(card = this.card) {
    const storage = new DeviceStorage(() => this.localStorage);
    const connect = (tournament, token) => new HallApi(this, tournament, token);
    const table = new Table(card, { storage, connect, now }, () => scorer.follow());
    const scorer = new Scorer(table, async () => this.endedBeforeBuzzer);
    Object.assign(this, { card, table, scorer, outbox: table.outbox });
    return this.poll();
  }

  async poll(network = this.network) {
    this.network = network;
    const fault = await this.table.sync().catch((error) => error);
    if (fault && !(fault instanceof Unreachable || fault instanceof Refused)) throw fault;
    this.table.report(fault ?? null);
    return this;
  }

  async bid(ns = 5, ew = 5) {
    this.scorer.follow();
    this.scorer.change((draft) => ([draft.ns.bids, draft.ew.bids] = [[ns], [ew]]));
    await this.scorer.placeBids();
  }

  /** North–south's tricks. */
  take(tricks) {
    this.scorer.change((draft) => takeTricks(draft, "ns", 0, tricks));
  }

  async play(tricks, ...bids) {
    await this.bid(...bids);
    this.take(tricks);
    await this.scorer.save();
  }

  async fix(tricks) {
    this.scorer.fix(this.table.fixable);
    this.take(tricks);
    await this.scorer.save();
  }

  async removeLast() {
    this.scorer.fix(this.table.fixable);
    await this.scorer.remove(this.scorer.draft.number);
  }

  get asked() {
    return this.outbox.entries().filter(({ question }) => question);
  }

  get questions() {
    return this.asked.map(({ question }) => question.code ?? question.kind);
  }

  get states() {
    return this.outbox.entries().map(({ state }) => state);
  }

  /** Answer the first question with that method of the outbox. */
  async answer(choice) {
    this.outbox[choice](this.asked[0]);
    await this.table.sendNow();
  }
}

/** Two phones at table 1. */
export const twoPhones = (organizer) => Promise.all([1, 2].map(() => new Phone().open(organizer.card(1))));
