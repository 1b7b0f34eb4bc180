// The hall that test_state.py runs, reached over stdin and stdout.

import { ask } from "../../support/ask.mjs";

let time = ask({ wait: 0 });

export const now = () => time;
export const wait = (seconds) => (time = ask({ wait: seconds }));
/** Let the relay run, and the timers that are due. */
export const settle = () => ask({ settle: true });
export const request = (method, path, token, body = null, headers = {}) =>
  ask({ method, path: `/v1/tournaments/${path}`, token, headers: headers ?? {}, body });

/** A tournament in its first round, as its organizer. */
export class Organizer {
  constructor(settings = {}) {
    Object.assign(this, ask({ start: settings }));
  }

  send(method, path, body) {
    const reply = request(method, this.id + path, this.token, body && JSON.stringify(body));
    if (reply.status >= 300) throw new Error(reply.body);
    return JSON.parse(reply.body);
  }

  card(table) {
    return { tournament: this.id, table, token: this.tables[table - 1].token };
  }

  game(round = 1, table = 1) {
    return this.send("GET", `/rounds/${round}/games/${table}`);
  }

  /** North–south's tricks in each hand that counts. */
  sheet(round, table) {
    const { hands } = this.game(round, table);
    return hands.filter(({ counted }) => counted).map(({ ns }) => ns.tricks[0]);
  }

  soundBuzzer(round = 1) {
    wait(Math.max(0, (Date.parse(this.game(round).ends_at) - now()) / 1000) + 1);
  }

  nextRound(round = 1) {
    this.send("POST", `/rounds/${round}/close`, { force: true });
    this.send("POST", `/rounds/${round + 1}/start`);
  }
}
