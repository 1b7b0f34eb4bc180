// An overlay for a video stream: /overlay#tournament=ID, with &table=N for that table or &leaders=N for so many.
// It never takes a token, so it shows only what the public may see.

import { Api } from "../shared/api.js";
import { link, renew } from "../shared/dom.js";
import { paced } from "../shared/polling.js";
import { Countdown } from "./countdown.js";
import { followGame } from "./game.js";
import { followLeaders } from "./leaders.js";
import { panelOf } from "./parts.js";

const MOST_LEADERS = 12;
const TICK_MS = 250;
const POLL_WHEN_REFUSED_MS = 60_000;
// One lost request is not worth showing to an audience.
const FAILURES_SHOWN = 3;

const element = (id) => document.getElementById(id);
const isCount = (text) => /^[1-9]\d*$/.test(text);

const api = new Api(`v1/tournaments/${encodeURIComponent(link().tournament)}`);
const countdown = new Countdown(api);

let panel = () => null;
let trouble = "";
let failures = 0;
let restsUntil = 0;

/** `next` gives the panel as it is at that moment, since its clock runs on. */
async function show(next, about) {
  await countdown.follow(about);
  panel = () => (countdown.isRunning ? panelOf({ title: "The results are being revealed" }) : next());
  draw();
}

function draw() {
  const content = panel();
  if (content) renew(element("panel"), content);
  if (element("trouble").textContent !== trouble) element("trouble").textContent = trouble;
  element("trouble").hidden = !trouble;
  document.querySelector("main").hidden = !content && !trouble;
}

function report(error) {
  if (!error && isPaused()) return;
  failures = error ? failures + 1 : 0;
  const isRefused = [404, 422].includes(error?.status);
  if (isRefused) restsUntil = Date.now() + POLL_WHEN_REFUSED_MS;
  trouble = isRefused ? error.message : failures >= FAILURES_SHOWN ? "Not up to date. Reconnecting…" : "";
  if (error) console.warn(error);
}

const isPaused = () => document.hidden || Date.now() < restsUntil;

function open({ tournament, table, leaders = "5" }) {
  if (!tournament) return "This link names no tournament. Copy it again from the Links tab.";
  if (table !== undefined && !isCount(table)) return "In this link, table= needs a table’s number.";
  if (!isCount(leaders) || leaders > MOST_LEADERS) return `In this link, leaders= needs a number from 1 to ${MOST_LEADERS}.`;
  const pace = { seconds: paced({ free: 2.5, paid: 4 }), isPaused };
  const follow = table ? followGame : followLeaders;
  follow(api, Number(table ?? leaders), { show, report, pace });
  return "";
}

addEventListener("hashchange", () => location.reload());
trouble = open(link());
setInterval(draw, TICK_MS);
