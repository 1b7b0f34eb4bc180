// The sign-up page: /signup#tournament=ID&token=FORM_TOKEN.

import { Api } from "../shared/api.js";
import { fill, h, link, named, renew } from "../shared/dom.js";
import { absorbSecondTap } from "../shared/double-tap.js";
import { ownSignups, pageOf } from "../shared/own-signups.js";
import { poll } from "../shared/polling.js";
import { ruleSections } from "../shared/rule-sheet.js";
import { statusWords, whenAndWhere } from "../shared/signup-words.js";
import { Draft } from "./draft.js";
import { Form } from "./form.js";
import { aboutOf, termsOf } from "./terms.js";

const PACE = { seconds: 5, restSeconds: () => 120 };

const element = (id) => document.getElementById(id);

const { tournament: id, token } = link();
const api = new Api(`v1/tournaments/${encodeURIComponent(id)}`);
const draft = new Draft(new Api(api.prefix, token), id);
const form = new Form(draft, welcome);

/** `{tournament, places}`, once they are read. */
let read = null;
/** Those made since the page loaded, the latest first. The phone may have been refused its storage. */
const made = [];
let wantsAnother = Object.values(draft.fields).some(Boolean);

async function look() {
  if (document.hidden && read) return;
  const [tournament, places] = await Promise.all([api.get(""), api.get("/form")]);
  read = { tournament, places };
  draw();
}

function report(error) {
  const unread = error && !read ? "The server cannot be reached. Trying again…" : "";
  element("trouble").textContent = error?.status === 404 ? "There is no such tournament. Ask the organizer for the link." : unread;
  if (error?.status === 404) stopLooking();
}

function welcome(signup) {
  made.unshift(signup);
  wantsAnother = false;
  draw();
  element("own").focus();
  look().catch(console.warn);
}

function draw() {
  if (!read) return;
  const { tournament, places } = read;
  document.title = `${tournament.name} · Sign up`;
  renew(element("name"), named(tournament.name));
  renew(element("when"), h("div", null, whenAndWhere(tournament)));
  renew(element("terms"), termsOf(tournament, places));
  renew(element("about"), aboutOf(tournament));
  const earlier = ownSignups(id).filter((kept) => !made.some((each) => each.token === kept.token));
  const own = [...made, ...earlier];
  renew(element("own"), h("div", { class: "stack" }, own.map(ownCard)));
  form.suit(tournament, places);
  element("own").hidden = !own.length;
  element("form").hidden = !form.isBusy && !(places.open && (wantsAnother || !own.length));
  element("another").hidden = !places.open || !element("form").hidden;
  element("rules").hidden = false;
}

/** Only a sign-up that has just been made comes with its `status`. */
function ownCard(signup) {
  const [heading, explanation] = signup.status ? statusWords(signup) : ["Signed up on this phone"];
  return h("div", { class: "card stack" },
    h("h2", null, heading),
    h("p", null, h("b", null, named(signup.name))),
    explanation && h("p", null, explanation),
    h("a", { class: "button primary wide", href: pageOf(id, signup) }, "Open your page"),
    signup.status && h("p", { class: "muted" }, "That is where you pay, check in and find your table. Bookmark it."),
  );
}

async function showRules() {
  if (!element("rules").open) return;
  const unread = () => h("p", null, "The rules cannot be read just now. Close them and try again.");
  fill(element("rule-sheet"), await api.get("/rules").then((sheet) => ruleSections(sheet, "h2"), unread));
}

addEventListener("hashchange", () => location.reload());
for (const each of ["send", "as-one", "as-two"]) element(each).addEventListener("click", absorbSecondTap);
element("rules").addEventListener("toggle", showRules);
element("another").addEventListener("click", () => {
  wantsAnother = true;
  draw();
  element("player").focus();
});
const stopLooking = id && token && poll(look, report, PACE);
if (!stopLooking) element("trouble").textContent = "This link is not whole. Scan the poster again, or ask the organizer for the link.";
