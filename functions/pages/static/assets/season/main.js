// A season's public table: /season#season=ID, with &view=wall or &view=list to fix its layout.

import { WALL_SIZED, fitNames } from "../scoreboard/fitting.js";
import { showInvitation } from "../scoreboard/invitation.js";
import { Panel } from "../scoreboard/panel.js";
import { Api } from "../shared/api.js";
import { fill, link, named } from "../shared/dom.js";
import { paced, poll } from "../shared/polling.js";
import { serverNow, timeOfDay } from "../shared/time.js";
import { onPaper, seasonTable } from "./table.js";

// It changes only when a night ends or is corrected.
const PACE = { seconds: paced({ free: 5, paid: 10 }), restSeconds: () => 60 };
const TURN_MS = 10_000;

const element = (id) => document.getElementById(id);
const api = new Api(`v1/seasons/${encodeURIComponent(link().season)}`);
const panel = new Panel("season");

let chosenView = link().view;
let season = null;
let lookedAt = null;

const isWall = () => (chosenView ? chosenView === "wall" : WALL_SIZED.matches);

async function look() {
  if (document.hidden) return;
  const latest = await api.get();
  lookedAt = serverNow();
  if (latest === season) return;
  season = latest;
  document.title = `${season.name} · Season table`;
  fill(element("name"), named(season.name));
  fill(element("phase"), phaseOf(season));
  fill(element("paper"), onPaper(season));
  draw();
  await showInvitation(api);
}

function phaseOf({ nights, standings }) {
  // A night whose results are hidden has given nothing yet.
  const played = nights.filter(({ counts }, night) => counts && standings.some((row) => row.nights[night] !== null)).length;
  const running = nights.findLast(({ status }) => status === "running");
  return [
    played ? `After ${played} ${played === 1 ? "night" : "nights"}` : "No night has counted yet",
    running && [" · ", named(running.name), " is under way"],
  ];
}

function draw() {
  document.documentElement.classList.toggle("wall", isWall());
  if (!season) return;
  element("view").parentElement.hidden = false;
  element("view").textContent = isWall() ? "Whole table" : "Projector view";
  element("view").hidden = !isWall() && !WALL_SIZED.matches;
  panel.show(seasonTable(season, isWall()), false);
  if (!panel.element.isConnected) fill(element("panels"), panel.element);
  if (isWall()) fitNames(panel.element);
  const scrolls = element("scrolls");
  panel.element.classList.toggle("overflows", Boolean(scrolls) && scrolls.scrollWidth > scrolls.clientWidth);
}

function turnPage() {
  if (!season || !isWall()) return;
  panel.turn();
  fitNames(panel.element);
}

function switchView() {
  chosenView = isWall() ? "list" : "wall";
  draw();
}

function troubleWith(error) {
  if (error.status === 404) return "There is no such season. Ask the organizer for the link.";
  if (lookedAt === null) return "The server cannot be reached. Trying again…";
  return `Not up to date: this table is from ${timeOfDay(lookedAt)}. Reconnecting…`;
}

function say(words) {
  if (element("trouble").textContent !== words) element("trouble").textContent = words;
  element("trouble").hidden = !words;
}

function report(error) {
  say(error ? troubleWith(error) : "");
  if (error?.status === 404) stopPolling();
}

addEventListener("hashchange", () => location.reload());
addEventListener("resize", draw);
element("view").addEventListener("click", switchView);
element("print").addEventListener("click", () => print());
setInterval(turnPage, TURN_MS);
draw();
const stopPolling = link().season && poll(look, report, PACE);
if (!link().season) say("This link names no season. Ask the organizer for the link.");
