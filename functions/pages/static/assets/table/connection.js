// Where the hands on this device stand with the server.

import { Refused } from "../shared/api.js";
import { h, link, named } from "../shared/dom.js";
import { ask } from "./dialog.js";
import { isUnsent } from "./state/entry.js";
import { sameGame, samePlace } from "./state/outbox.js";

const notice = (...words) => h("p", { class: "notice" }, words);
const counted = (count, noun) => (count === 1 ? `1 ${noun} is` : `${count} ${noun}s are`);

export function heldWords(be, when = "the game ended") {
  const [they, count] = be === "is" ? ["It", "counts"] : ["They", "count"];
  return `${be} with the organizer. ${they} arrived after ${when}, and ${count} only if accepted.`;
}

export function connection(table) {
  const entries = table.outbox.entries();
  const inState = (state) => entries.filter((entry) => entry.state === state);
  const elsewhere = ({ place }) => !table.isHere(place);
  const isNotOnResult = (entry) => !(table.game?.status === "final" && sameGame(entry, table));
  const isCalled = table.known?.called;
  const byGame = (some, words) => gameByGame(some, words, isCalled);
  return [
    network(table, entries.filter(isUnsent)),
    byGame(
      inState("removing"),
      () => "may have reached the server, and will be removed if that is still possible.",
    ),
    byGame(entries.filter(isUnsent).filter(elsewhere), (be, { place }) =>
      table.outbox.failures.some((each) => samePlace(each.place, place) && each.error.status === 401)
        ? `${be} unsent. Scan table ${place.table}’s card with this device to send.`
        : `${be} waiting to be sent.`,
    ),
    byGame(table.outbox.delivered.filter(elsewhere), (be) => `${be} now sent.`),
    byGame(inState("held").filter(isNotOnResult), (be) => heldWords(be, isCalled ? "the game left its table" : undefined)),
  ];
}

/** Such as "Round 1, table 2: Hands 3, 4 are …". Where a table has several games in a round, the teams tell them apart. */
function gameByGame(entries, words, byTeams) {
  const firsts = entries.filter((entry) => entries.find((each) => sameGame(each, entry)) === entry);
  return firsts.map((first) => {
    const own = entries.filter((each) => sameGame(each, first));
    const numbers = own.flatMap(({ hand }) => hand?.number ?? []);
    const hands = numbers.length > 0 && `${numbers.length === 1 ? "Hand" : "Hands"} ${numbers.join(", ")}`;
    const what = own.some(({ score }) => score) ? (hands ? `${hands} and the final score` : "The final score") : hands;
    const { round, ns, ew } = first.match;
    const game = byTeams ? [named(ns.name), " against ", named(ew.name)] : `Round ${round}, table ${first.place.table}`;
    return notice(game, `: ${what} ${words(own.length === 1 ? "is" : "are", first)}`);
  });
}

function network({ fault, outbox, known, advice, match }, unsent) {
  if (!fault) return null;
  const noun = unsent.every(({ hand }) => hand) ? "unsent hand" : "unsent score";
  const kept = unsent.length ? `${counted(unsent.length, noun)} kept on this device.` : "";
  if (outbox.isOnlyInMemory) {
    return notice("This browser cannot store unsent hands. Keep this page open, and write them down too.");
  }
  if (fault.status === 401) return replacedCard(kept);
  if (fault instanceof Refused) return notice(`${fault.message} ${kept}`);
  if (!known) return notice("The server cannot be reached. Check the Wi-Fi; this page keeps trying. ", kept);
  const isInPlay = advice?.action === "play" && !unsent.some(({ score }) => score);
  return notice(h("strong", null, "Offline. "), isInPlay && "Keep scoring. ", "Leave this page open. ", kept, known.called && unheardCalls(match));
}

/** Hands entered for the teams on the screen go to their game, whoever played them. */
const unheardCalls = (match) => [
  " This page cannot hear of a new game. ",
  match ? ["Unless you are ", named(match.ns.name), " and ", named(match.ew.name)] : "If you were called here",
  ", keep score on paper for now.",
];

function replacedCard(kept) {
  const address = h("input", {
    id: "new-link",
    "aria-label": "The new card’s link",
    placeholder: "Or paste its link",
  });
  const use = () => {
    const given = Object.fromEntries(new URLSearchParams(address.value.trim().split("#")[1]));
    const isOurs = given.token && ["tournament", "table"].every((part) => given[part] === link()[part]);
    if (isOurs) location.hash = new URLSearchParams(given);
    else ask("That is not this table’s link", `Use the card for table ${link().table}.`, { "": "OK" });
  };
  return h(
    "section",
    { class: "card stack trouble" },
    h("h2", null, "This table’s card no longer works"),
    h(
      "p",
      null,
      "Ask the organizer for the new card, and scan it with this device. You can keep scoring. ",
      kept,
    ),
    h("div", { class: "row" }, address, h("button", { id: "use-link", onclick: use }, "Use this link")),
  );
}
