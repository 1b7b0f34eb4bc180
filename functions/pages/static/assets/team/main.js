// The team's page: /team#tournament=ID&signup=ID&token=TOKEN.

import { Api } from "../shared/api.js";
import { link } from "../shared/dom.js";
import { followEvents } from "../shared/events.js";
import { forgetSignup, keepSignup } from "../shared/own-signups.js";
import { Reveal } from "../shared/reveal/reveal.js";
import { isEnded } from "../shared/signup-words.js";
import { serverNow, timeOfDay } from "../shared/time.js";
import { Alerts } from "./alerts.js";
import { Day } from "./day.js";
import { paceOf } from "./pace.js";
import { Page } from "./page.js";

const TICK_MS = 250;
const DEAD_LINK = "This link does not work. Ask the organizer for yours.";

const { tournament, signup: id, token } = link();
const api = new Api(`v1/tournaments/${encodeURIComponent(tournament)}`);
const day = new Day(api, new Api(api.prefix, token), id);
const page = new Page(day);
const alerts = new Alerts(`${tournament}/${id}`);
const reveal = new Reveal(tournament);

let lookedAt = null;
let activeAt = Date.now();
let failures = 0;

async function look(heard) {
  const news = await day.look(heard);
  lookedAt = serverNow();
  if (heard.events.length || !document.hidden) activeAt = Date.now();
  if (news) alerts.raise(news);
  reveal.follow(day.state);
  page.draw();
  if (isEnded(day.signup)) forgetSignup(tournament, id);
  else keepSignup(tournament, { id, token, name: day.name });
  await day.lookAtResults();
  page.draw();
}

function report(error) {
  failures = error ? failures + 1 : 0;
  if (error) console.warn(error);
  warn(trouble(error));
  if (isDeadLink(error)) stop();
}

const isDeadLink = (error) => [401, 403, 404].includes(error?.status);

function trouble(error) {
  if (isDeadLink(error)) return DEAD_LINK;
  if (!lookedAt) return error ? "The server cannot be reached. Trying again…" : "";
  // One lost request is not worth alarming anyone for.
  return failures > 1 ? `Not up to date since ${timeOfDay(lookedAt)}, so listen for your call. Reconnecting…` : "";
}

function warn(words) {
  const banner = document.getElementById("trouble");
  if (banner.textContent !== words) banner.textContent = words;
}

const pace = paceOf(day, () => (Date.now() - activeAt) / 1000);

addEventListener("hashchange", () => location.reload());
setInterval(() => page.tick(), TICK_MS);
const stop = tournament && id && token && followEvents(api, look, report, pace);
if (!stop) warn(DEAD_LINK);
