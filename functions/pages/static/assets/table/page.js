// The table page: puts the parts together, and keeps them up to date.

import { paced, poll } from "../shared/api.js";
import { fill, h, link, named } from "../shared/dom.js";
import { showClock } from "./clock.js";
import { director } from "./director.js";
import { ending, isTimeUp } from "./ending.js";
import { pad } from "./keypad.js";
import { Scorer } from "./scorer.js";
import { scores, sheet } from "./sheet.js";
import { Table } from "./table.js";
import { connection, troubles } from "./errors.js";

// A hand is sent at once, whatever the pace.
const POLL_SECONDS = paced({ free: 2, paid: 5 });

const element = (id) => document.getElementById(id);
const drawnFrom = new Map();

/** Only when its `facts` have changed, so that a poll never takes a button from under a finger. */
function draw(id, facts, content) {
  const text = JSON.stringify(facts);
  if (drawnFrom.get(id) === text) return;
  drawnFrom.set(id, text);
  fill(element(id), content());
}

function open(card) {
  const table = new Table(card, show);
  const scorer = new Scorer(table);
  let step = "";
  let troubleKeys = [];

  function show() {
    scorer.follow();
    const { known, game, fault, outbox } = table;
    const { draft, fixing, isBusy } = scorer;
    const entries = outbox.entries();
    const stuck = entries.filter(({ trouble }) => trouble);
    const wasHere = document.activeElement.closest("#pad, #sheet, #troubles");
    const offline = fault && [fault.message, entries.length];
    draw("heading", [known?.tournament, game?.round], () => heading(table));
    draw("connection", offline, () => connection(table));
    draw("troubles", [stuck, fixing?.entry?.key, Boolean(game)], () => troubles(table, scorer));
    draw("scores", [known, entries, !fault], () => scores(table));
    draw("ending", [known, entries, isTimeUp(game), !fault], () => ending(table));
    draw("sheet", [known, entries, Boolean(fixing)], () => sheet(table, scorer));
    draw("director", [Boolean(game), game?.called_at], () => director(table));
    const around = draft && game && [scorer.isStranded, table.nextHand, table.dealerOf(draft.number)];
    draw("pad", [draft, Boolean(fixing), isBusy, around, known?.teams], () => pad(scorer));
    showClock(known);

    const lastStep = step;
    step = String([draft?.number, draft?.step, Boolean(fixing)]);
    if (step !== lastStep && wasHere) element("step")?.focus();
    if (stuck.some(({ key }) => !troubleKeys.includes(key)))
      element("troubles").scrollIntoView({ block: "nearest" });
    troubleKeys = stuck.map(({ key }) => key);
  }

  document.title = `Table ${table.number} · Spadeboard`;
  show();
  poll(
    () => table.sync(),
    (fault) => table.report(fault),
    POLL_SECONDS,
  );
  setInterval(show, 250);
  addEventListener("beforeunload", (leaving) => table.outbox.isOnlyInMemory && leaving.preventDefault());
}

const heading = ({ number, known, game }) => [
  h("h1", null, `Table ${number}`),
  known && h("p", null, game && `Round ${game.round} · `, named(known.tournament.name)),
];

// Scanning another card changes only what follows the "#", which loads nothing by itself.
addEventListener("hashchange", () => location.reload());

const card = link();
if (card.tournament && card.token && /^[1-9]\d*$/.test(card.table)) open(card);
else
  fill(
    element("connection"),
    h("p", { class: "notice" }, "This link is incomplete. Scan the code on the table’s card."),
  );
