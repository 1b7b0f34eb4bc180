// The pages' own polling and scoring code, as it runs over https, with no browser and on a clock that jumps.
//
// screens.py runs this. Each line on stdout is a request or a page load, and the next on stdin is its answer.

import { ask } from "../../tests/support/ask.mjs";

const plan = ask({ ready: true });
const timers = [];
let now = 0;

function schedule(act, ms) {
  const at = now + ms;
  timers.splice(timers.findLastIndex((timer) => timer.at <= at) + 1, 0, { at, act });
}

async function fetch(url, { method, headers, body }) {
  const reply = ask({ at: now, method, target: url.slice(url.indexOf("/v1/")), headers, body });
  const json = async () => JSON.parse(reply.body);
  return { ok: reply.status < 300, status: reply.status, headers: new Headers(reply.headers), json };
}

function storage() {
  const methods = {
    getItem: (name) => items[name] ?? null,
    setItem: (name, text) => (items[name] = text),
    removeItem: (name) => delete items[name],
  };
  const items = Object.create(methods);
  return items;
}

Date.now = () => plan.began + now;
performance.now = () => now;
Object.assign(globalThis, {
  fetch,
  setTimeout: schedule,
  addEventListener() {},
  document: { hidden: false, addEventListener() {}, querySelectorAll: () => [] },
  location: { protocol: "https:" },
  localStorage: storage(),
  sessionStorage: storage(),
});

// Only now, since they look at the browser as they load.
async function load(folder, ...names) {
  const modules = names.map((name) => import(`../../functions/pages/static/assets/${folder}/${name}.js`));
  return Object.assign({}, ...(await Promise.all(modules)));
}
const { Api, followEvents } = await load("shared", "api", "events");
const { keep, TournamentState, followTournament } = await load("organizer", "keys", "state", "pace");
const { Feed } = await load("shared/following", "feed");
const { Pace } = await load("scoreboard", "pace");
const { Day, paceOf } = await load("team", "day", "pace");
const { Table, Scorer, DeviceStorage, followTable, takeTricks } =
  await load("table/state", "table", "scorer", "storage", "following", "draft");

const sleep = (seconds) => new Promise((resume) => schedule(resume, 1000 * seconds));
const connect = (tournament, token) => new Api(`v1/tournaments/${tournament}`, token);

function fail(error) {
  if (error) throw error;
}

function organizer({ token }) {
  keep(token, plan.tournament);
  const state = new TournamentState(plan.tournament, () => {});
  followTournament(state, () => state.look(), fail);
}

async function scoreboard() {
  const api = connect(plan.tournament);
  const feed = new Feed(api);
  await api.get("/scoreboard");
  const projector = { isWall: true, state: null };
  const look = async (news) => (projector.state = await feed.look(news));
  followEvents(api, look, fail, { ...new Pace(projector), ...feed.options });
}

function team({ id, token }) {
  const day = new Day(connect(plan.tournament), connect(plan.tournament, token), id);
  const look = (news) => day.look(news).then(() => day.lookAtResults());
  followEvents(connect(plan.tournament), look, fail, paceOf(day, () => 0));
}

async function table({ card, hands }) {
  const kept = storage();
  const device = { storage: new DeviceStorage(() => kept), connect, now: Date.now };
  const table = new Table(card, device, () => scorer.follow());
  const scorer = new Scorer(table, async () => false);
  table.report = fail;
  followTable(table, connect);
  for (const { seconds, ns, ew } of hands) {
    await sleep(seconds / 4);
    scorer.follow();
    if (table.game.status === "final") return;
    scorer.change((draft) => ([draft.ns.bids, draft.ew.bids] = [ns.bids, ew.bids]));
    await scorer.placeBids();
    await sleep((seconds * 3) / 4);
    scorer.change((draft) => takeTricks(draft, "ns", 0, ns.tricks[0]));
    await scorer.save();
  }
}

for (const screen of plan.screens) {
  schedule(() => {
    ask({ at: now, visit: screen.page });
    ({ organizer, scoreboard, table, team })[screen.page](screen);
  }, 1000 * screen.opens);
}

while (timers[0].at < 1000 * plan.seconds) {
  const { at, act } = timers.shift();
  now = at;
  act();
  // Everything that the timer set going runs to its end before the clock moves.
  await new Promise(setImmediate);
}
