// The cards of the team's page. Each takes the `Day`, and gives nothing where it has nothing to say.

import { figure, h, named } from "../shared/dom.js";
import { entrantWords } from "../shared/entrants.js";
import { fixturesOf, gameOf } from "../shared/following/fixtures.js";
import { championsIn } from "../shared/following/phase.js";
import { recordOf } from "../shared/following/record.js";
import { gameName } from "../shared/matches.js";
import { money } from "../shared/money.js";
import { championTitle } from "../shared/places.js";
import { seatOf } from "../shared/seats.js";
import { isEnded, statusWords, whenAndWhere } from "../shared/signup-words.js";

const CHAMPIONS_NAMED = 3;

const card = (...lines) => h("section", { class: "card stack" }, lines);

export function championCard({ signup, state }) {
  const winners = championsIn(state);
  if (!winners.length) return null;
  const title = championTitle(state.tournament, winners);
  const isOurs = winners.some(({ id }) => id === signup.team);
  const names = winners.slice(0, CHAMPIONS_NAMED).map(({ name }) => h("strong", null, named(name)));
  const others = winners.length > CHAMPIONS_NAMED && `and ${winners.length - CHAMPIONS_NAMED} more`;
  return h("section", { class: "card" }, h("p", null, `♠ ${title} ♠`), isOurs ? h("strong", null, "That’s you. Well played!") : [names, others]);
}

/** Once play has started, it stays only while there is something to do. `checkIn` is `{start(), isBusy, problem}`. */
export function entryCard({ signup, state: { tournament, round }, place }, checkIn) {
  const isOn = tournament.status !== "finished";
  const isExpected = isOn && signup.status === "accepted" && !signup.checked_in;
  const mustCheckIn = isExpected && tournament.signup?.check_in_open && (!round || !place || place.status === "absent");
  const owes = signup.status === "accepted" && signup.paid_cents < signup.due_cents;
  if (round && place && place.status !== "absent" && !isEnded(signup) && !mustCheckIn && !owes) return null;
  const [heading, explanation] = statusWords(signup);
  return card(
    h("h2", null, heading),
    explanation && h("p", null, explanation),
    !round && !signup.checked_in && !isEnded(signup) && h("div", null, whenAndWhere(tournament)),
    place?.status === "absent" && !mustCheckIn && !isEnded(signup) && h("p", null, whyAbsent(signup)),
    mustCheckIn && [
      h("p", null, "Check in when you are in the hall. Until you do, you are left out of the draw."),
      h("button", { id: "check-in", class: "primary wide", onclick: checkIn.start }, checkIn.isBusy ? "Checking in…" : "Check in"),
      h("p", { class: "notice bad", role: "alert" }, checkIn.problem),
    ],
    fee(signup, tournament.signup ?? {}),
  );
}

function whyAbsent({ checked_in, single }) {
  if (!checked_in) return "You are not checked in, so you are left out of the draw. See the organizer.";
  return single ? "You join the draw once your partner has checked in too." : "You join the draw in a moment.";
}

function fee({ status, paid_cents, due_cents }, { currency, payment_url }) {
  const [paid, due, left] = [paid_cents, due_cents, due_cents - paid_cents].map((cents) => money(cents, currency));
  if (isEnded({ status })) return paid_cents > 0 && h("p", null, `You paid ${paid}. Ask the organizer about a refund.`);
  if (paid_cents >= due_cents) return paid_cents > 0 && h("p", null, `Paid: ${paid}.`);
  if (status !== "accepted") return h("p", null, `The fee is ${due}. Wait for a place before you pay.`);
  return [
    h("p", null, h("b", null, `To pay: ${left}`), paid_cents > 0 && ` of ${due}`, ". It shows as paid once the organizer has marked it."),
    payment_url && h("a", { class: "button wide", href: payment_url, target: "_blank", rel: "noopener" }, `Pay ${left}`),
  ];
}

export function playCard({ signup, state, place }) {
  const { round, next } = state;
  // A check-in takes a few seconds to reach the draw.
  if (!place || (place.status === "absent" && signup.checked_in)) return null;
  if (!round && (isEnded(signup) || !gameOf(next, place.team.id))) return null;
  return card(
    fixturesOf(place, state),
    round ? h("p", { class: "record" }, recordOf(place, state)) : h("p", { class: "muted" }, "The draw can change until play starts."),
  );
}

export function resultsCard({ state, place, results }) {
  if (!place || !results.length) return null;
  const row = ({ round, game }) => {
    const name = h("small", null, game?.match ? gameName(game.match) : `Round ${round}`);
    const [who, outcome] = game ? result(game, place.team.id) : [entrantWords(state.tournament).Bye];
    return h("tr", null, h("th", { scope: "row" }, name, who), h("td", { class: "figure" }, outcome));
  };
  return card(h("h2", null, "Your results"), h("table", null, h("tbody", null, results.map(row))));
}

function result(game, id) {
  const { side, partner, opponent } = seatOf(game, id);
  const who = [partner ? ["With ", named(partner.name), ", against "] : "Against ", named(opponent.name)];
  if (game.hidden) return [who, "Hidden"];
  const verdict = game.winner ? (game.winner === side ? "Won" : "Lost") : game.ended_by === "forfeit" ? "Forfeited" : "Tied";
  return [who, [h("small", null, verdict), h("b", null, `${figure(game[side].score)} to ${figure(game[side === "ns" ? "ew" : "ns"].score)}`)]];
}
