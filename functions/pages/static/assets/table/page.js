// The table page: puts the parts together, and keeps them up to date.

import { Api } from "../shared/api.js";
import { fill, h, link, named } from "../shared/dom.js";
import { absorbSecondTap } from "../shared/double-tap.js";
import { chime } from "../shared/sound.js";
import { serverNow } from "../shared/time.js";
import { showClock } from "./clock.js";
import { connection } from "./connection.js";
import { director } from "./director.js";
import { ending } from "./ending.js";
import { endedBeforeBuzzer, pad } from "./keypad.js";
import { paper } from "./paper.js";
import { questions } from "./questions.js";
import { matchBanner } from "./series.js";
import { scores, sheet } from "./sheet.js";
import { followTable } from "./state/following.js";
import { Scorer } from "./state/scorer.js";
import { DeviceStorage } from "./state/storage.js";
import { Table } from "./state/table.js";

const element = (id) => document.getElementById(id);
const reveal = (id) => element(id)?.scrollIntoView({ block: "nearest" });
const drawnFrom = new Map();

/** Only when its `facts` have changed, so that a poll never takes a button from under a finger. */
function draw(id, facts, content) {
  const text = JSON.stringify(facts);
  if (drawnFrom.get(id) === text) return;
  drawnFrom.set(id, text);
  fill(element(id), content());
}

function open(card) {
  const device = {
    storage: new DeviceStorage(() => localStorage),
    connect: (tournament, token) => new Api(`v1/tournaments/${encodeURIComponent(tournament)}`, token),
    now: serverNow,
  };
  const table = new Table(card, device, show);
  const scorer = new Scorer(table, endedBeforeBuzzer);
  let last = { asked: [] };

  function show() {
    scorer.follow();
    const { known, game, fault, outbox, advice } = table;
    const { draft, fixing, isBusy, refusedFix } = scorer;
    const entries = outbox.entries();
    const asked = entries.filter(({ question }) => question);
    const wasHere = document.activeElement.closest("#pad, #sheet, #troubles");
    const sending = [entries, outbox.delivered.length, outbox.failures.map(({ error }) => error.status)];
    draw("heading", [known?.tournament, roundName(table)], () => heading(table));
    draw("connection", [fault?.message, sending, advice, table.match, known?.called], () => connection(table));
    draw("troubles", [asked, fixing?.entry?.key, Boolean(game)], () => questions(table, scorer));
    draw("scores", [known, entries, !fault], () => scores(table));
    draw("match", [known], () => matchBanner(table));
    draw("ending", [known, entries, advice, !fault, !draft, !fixing], () => ending(table, scorer));
    draw("paper", [known, entries, !fixing], () => paper(table, scorer));
    draw("sheet", [known, entries, Boolean(fixing)], () => sheet(table, scorer));
    draw("director", [Boolean(game), game?.freed, game?.called_at, table.call], () => director(table));
    const around = draft && game && [scorer.overtakenBy, scorer.justSaved, table.dealerOf(draft.number)];
    const mode = [Boolean(fixing), isBusy, refusedFix, table.isNextHandInDoubt];
    draw("pad", [draft, mode, around, known?.teams, game?.ns.members, game?.ew.members], () => pad(scorer));
    showClock(table);

    const step = String([draft?.number, draft?.step, Boolean(fixing)]);
    const overtaken = scorer.overtakenBy?.number;
    if (step !== last.step && wasHere) element("step")?.focus();
    if (overtaken !== last.overtaken) reveal("overtaken");
    const stage = game && String([advice.action, game.status, game.held.length]);
    if (last.stage && stage !== last.stage) reveal("advice");
    if (asked.some(({ key }) => !last.asked.includes(key))) reveal("troubles");
    const match = known && JSON.stringify(table.match);
    if (last.match && match !== last.match && known.called && game && game.status !== "final") announceCall();
    last = { step, overtaken, stage, match, asked: asked.map(({ key }) => key) };
  }

  document.title = `Table ${table.number} · Spadeboard`;
  show();
  followTable(table, device.connect);
  setInterval(show, 250);
  addEventListener("beforeunload", (leaving) => table.outbox.isOnlyInMemory && leaving.preventDefault());
}

function announceCall() {
  chime();
  scrollTo(0, 0);
}

/** In a knockout it is the match's own name, since the final shares its round with others. */
function roundName({ known, game }) {
  if (!game) return null;
  return game.match?.name ?? `Round ${game.round}${known.pool ? ` · Pool ${known.pool}` : ""}`;
}

const heading = (table) => [
  h("h1", null, `Table ${table.number}`),
  table.known && h("p", null, table.game && `${roundName(table)} · `, named(table.known.tournament.name)),
];

// Scanning another card changes only what follows the "#", which loads nothing by itself.
addEventListener("hashchange", () => location.reload());
addEventListener("click", absorbSecondTap);

const card = link();
if (card.tournament && card.token && /^[1-9]\d*$/.test(card.table)) open(card);
else
  fill(
    element("connection"),
    h("p", { class: "notice" }, "This link is incomplete. Scan the code on the table’s card."),
  );
