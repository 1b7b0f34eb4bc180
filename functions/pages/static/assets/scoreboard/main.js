// The scoreboard: /scoreboard#tournament=ID, with &view=wall or &view=list to fix its layout.

import { Api } from "../shared/api.js";
import { link } from "../shared/dom.js";
import { followEvents } from "../shared/events.js";
import { Feed } from "../shared/following/feed.js";
import { timeOfDay } from "../shared/time.js";
import { Board } from "./board.js";
import { showInvitation } from "./invitation.js";
import { Pace } from "./pace.js";

const POLL_WHEN_MISSING_MS = 60_000;
const TURN_MS = 8000;
const TICK_MS = 250;

const { tournament, view } = link();
const api = new Api(`v1/tournaments/${encodeURIComponent(tournament)}`);
const board = new Board(api, tournament, view);
const feed = new Feed(api);
const pace = new Pace(board);

let failure = null;
let restsUntil = 0;
let hasInvitation = false;

const isPaused = () => document.hidden || Date.now() < restsUntil;

async function look(news) {
  board.show(await feed.look(news));
  pace.noteLook();
  failure = null;
  if (hasInvitation || !board.isWall) return;
  await showInvitation(api);
  hasInvitation = true;
}

function report(error) {
  if (!error) return;
  failure = error;
  // The server may come back at another address.
  hasInvitation = false;
  if (error.status === 404) restsUntil = Date.now() + POLL_WHEN_MISSING_MS;
  console.warn(error);
}

function trouble() {
  if (!tournament) return "This link names no tournament. Ask the organizer for the scoreboard's link.";
  if (failure?.status === 404) return "There is no such tournament. Ask the organizer for the link.";
  if (pace.lookedAt === null) return failure ? "The server cannot be reached. Trying again…" : "";
  if (!pace.isOverdue) return "";
  return `Not up to date: these scores are from ${timeOfDay(pace.lookedAt)}. Reconnecting…`;
}

function tick() {
  const [banner, words] = [document.getElementById("trouble"), trouble()];
  if (banner.textContent !== words) banner.textContent = words;
  banner.hidden = !words;
  board.tick();
}

addEventListener("hashchange", () => location.reload());
setInterval(tick, TICK_MS);
setInterval(() => board.turnPages(), TURN_MS);
if (tournament) followEvents(api, look, report, { ...pace, ...feed.options, isPaused });
