// Showing the sheet that the link asks for. Nothing polls: what is previewed is what prints.

import { Api, Unreachable } from "../shared/api.js";
import { fill, h, link } from "../shared/dom.js";
import { isIndividual } from "../shared/entrants.js";
import { offersSignup } from "../shared/signup-words.js";
import { bracket } from "./bracket.js";
import { cards } from "./cards.js";
import { links } from "./links.js";
import { rules } from "./rules.js";
import { schedules } from "./schedules.js";
import { scoreboard } from "./scoreboard.js";
import { scoresheets } from "./scoresheets.js";
import { signup } from "./signup.js";
import { standings } from "./standings.js";
import { tallies } from "./tallies.js";

const FOR_TEAMS = new Map(Object.entries({ cards, schedules, scoresheets, scoreboard, rules, standings, bracket, signup, links }));
const FOR_PEOPLE = new Map(Object.entries({ cards, schedules: tallies, scoresheets, scoreboard, rules, standings, signup, links }));
const FIRST_SHEET = "schedules";
const RETRY_MS = 3000;
const [nav, howMany, countBox, printButton, advice, paper] = [
  "sheets", "how-many", "count", "print", "advice", "paper",
].map((id) => document.getElementById(id));

let shown;
// The sheets of the tournament that was last read.
let sheets = FOR_TEAMS;
let hasSignup = false;

const chosen = () => sheets.get(link().sheet ?? FIRST_SHEET);

const linkWith = (changes) =>
  `#${new URLSearchParams(Object.entries({ ...link(), ...changes }).filter(([, value]) => value))}`;

/** What the link asks for. Its token moves to the tab's storage, out of history and printed footers. */
function takeLink() {
  const { tournament, token, sheet } = link();
  const slot = `spadeboard-print-${tournament}`;
  if (token) {
    sessionStorage.setItem(slot, token);
    history.replaceState(null, "", linkWith({ token: null, sheet: sheet ?? "cards" }));
  }
  return { ...link(), token: sessionStorage.getItem(slot) };
}

/** Gives whether the sheet is there to print. */
async function show() {
  const asked = takeLink();
  const { hash } = location;
  showChoices();
  countBox.value = asked.count ?? "";
  fill(paper);
  advice.textContent = "Loading…";
  const outcome = await prepare(asked).catch((error) => ({ error }));
  // Another sheet may have been chosen meanwhile.
  if (hash !== location.hash) return false;
  showChoices();
  if (outcome.error) {
    advice.textContent = "";
    const trouble = h("p", { class: "notice bad", role: "alert" }, outcome.error.message);
    fill(paper, trouble);
    if (outcome.error instanceof Unreachable) setTimeout(() => trouble.isConnected && showLinked(), RETRY_MS);
    printButton.disabled = true;
    return false;
  }
  document.title = outcome.title;
  advice.textContent = chosen().advice;
  fill(paper, outcome.content);
  printButton.disabled = false;
  return true;
}

async function prepare({ tournament: id, token, count, sheet: key = FIRST_SHEET }) {
  if (!id) throw new Error("This link names no tournament. Open it from the organizer's page.");
  if (chosen()?.needsToken && !token) {
    throw new Error("This sheet needs the organizer's link. Open it from the organizer's page.");
  }
  const api = new Api(`v1/tournaments/${encodeURIComponent(id)}`, token);
  const tournament = await api.get();
  sheets = isIndividual(tournament) ? FOR_PEOPLE : FOR_TEAMS;
  hasSignup = offersSignup(tournament);
  const sheet = sheets.get(key);
  if (!sheet) throw new Error("There is no such sheet. Choose one above.");
  const copies = sheet.counted && count ? checked(count) : undefined;
  return { title: `${sheet.title} · ${tournament.name}`, content: await sheet.draw(api, tournament, copies) };
}

function checked(count) {
  if (/^\d+$/.test(count) && count >= 1 && count <= Number(countBox.max)) return Number(count);
  throw new Error(`“How many” must be a whole number from 1 to ${countBox.max}, not “${count}”.`);
}

function showChoices() {
  const current = chosen();
  const choice = ([key, sheet]) => {
    const href = linkWith({ sheet: key, count: null });
    return h("a", { id: `to-${key}`, href, "aria-current": sheet === current ? "page" : null }, sheet.title);
  };
  fill(nav, [...sheets].filter(([, sheet]) => !sheet.isForSignup || hasSignup || sheet === current).map(choice));
  howMany.hidden = !current?.counted;
}

function showLinked() {
  printButton.disabled = true;
  shown = show();
}

/** Print stays enabled meanwhile: pressing it may be what ended the typing. */
function recount() {
  if (countBox.value === (link().count ?? "")) return;
  history.replaceState(null, "", linkWith({ count: countBox.value }));
  shown = show();
}

async function print() {
  recount();
  const awaited = shown;
  if (!(await awaited)) return;
  await Promise.allSettled([...paper.querySelectorAll("img")].map((image) => image.decode()));
  if (awaited === shown) window.print();
}

printButton.addEventListener("click", print);
countBox.addEventListener("input", () => (printButton.disabled = false));
countBox.addEventListener("change", recount);
window.addEventListener("beforeprint", () => chosen()?.onprint?.());
window.addEventListener("hashchange", showLinked);
showLinked();
