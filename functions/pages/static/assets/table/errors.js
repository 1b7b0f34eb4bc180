// Whatever keeps a hand off the sheet, in words, with what the players can do about it.

import { Refused } from "../shared/api.js";
import { h, link, named } from "../shared/dom.js";
import { SIDES } from "../shared/sides.js";
import { ask, orExplain } from "./dialog.js";
import { callDirector } from "./director.js";
import { bidsInWords, figuresOf, pathOf } from "./match.js";

export function connection(table) {
  const { fault, outbox } = table;
  const count = outbox.entries().filter(({ trouble }) => !trouble?.held).length;
  const kept = count ? `${count} unsent ${count === 1 ? "hand is" : "hands are"} kept on this device.` : "";
  const notice = (...words) => h("p", { class: "notice" }, words);
  if (fault && outbox.isOnlyInMemory) {
    return notice("This browser cannot store unsent hands. Keep this page open, and write them down too.");
  }
  if (fault?.status === 401) return replacedCard(kept);
  if (fault instanceof Refused) return notice(`${fault.message} ${kept}`);
  if (!fault) return null;
  if (!table.known) return notice("The server cannot be reached. Check the Wi-Fi; this page keeps trying.");
  return notice(h("strong", null, "Offline. "), "Keep scoring, and leave this page open. ", kept);
}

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

export const troubles = (table, scorer) =>
  table.outbox
    .entries()
    .filter((entry) => entry.trouble && entry.key !== scorer.fixing?.entry?.key)
    .map((entry) => trouble(entry, table, scorer));

function trouble(entry, table, scorer) {
  const { match, hand, key } = entry;
  const { title, detail, choices } = explain(entry, table, scorer);
  const button = ([words, choose], place) => {
    const onclick = async () => {
      if (table.outbox.has(entry)) await choose();
      table.hurry();
    };
    return h("button", { id: `choice-${key}-${place}`, onclick }, words);
  };
  const version = (whose, figures) =>
    h(
      "div",
      { class: "version" },
      h("strong", null, whose),
      SIDES.map((side) => inWords(match[side], figures[side])),
    );
  return h(
    "section",
    { class: "card stack trouble" },
    h("h2", null, title),
    h("p", null, detail),
    version(`Entered here: round ${match.round}, hand ${hand.number}`, hand),
    entry.trouble.recorded && version("Already on the sheet", entry.trouble.recorded),
    Object.entries(choices).map(button),
  );
}

function inWords(team, figures) {
  const bid = figures.bids.length ? ` bid ${bidsInWords(figures)} and` : "";
  return h("p", null, named(team.name), `${bid} took ${figures.tricks.join(" + ")}`);
}

function explain(entry, table, scorer) {
  const { outbox } = table;
  const { code, detail, held, recorded } = entry.trouble;
  const name = `Hand ${entry.hand.number}`;
  const drop = () => outbox.discard(entry);
  const call = table.game && { "Call the director": () => callDirector(table) };
  const retry = { "Try again": () => outbox.retry(entry) };
  const discard = {
    "Discard it": async () => {
      const choices = { "": "Keep it", discard: "Yes, discard it" };
      if (await ask("Discard what was entered here?", "It will not be scored.", choices)) drop();
    },
  };
  const sendAsNext = () =>
    orExplain(table.api.get(pathOf(entry.match)).then((game) => outbox.renumber(entry, game.next_hand)));

  if (held) {
    return {
      title: `${name} is with the organizer`,
      detail:
        "It arrived after the game was ended. It is saved, and counts only if the organizer accepts it.",
      choices: { ...call, Understood: drop },
    };
  }
  switch (code) {
    case "hand_conflict":
      return {
        title: `${name} was entered twice`,
        detail: "The two do not agree. Which is right?",
        choices: {
          "Keep the one on the sheet": drop,
          "Use the one entered here": () => outbox.amend(entry, {}, recorded ? [figuresOf(recorded)] : []),
          "Both: they are different hands": sendAsNext,
        },
      };
    case "invalid_hand":
      return {
        title: `${name} breaks a rule`,
        detail,
        choices: { "Fix it": () => scorer.fix({ entry }), ...discard },
      };
    case "hand_out_of_order":
      return {
        title: `${name} is out of turn`,
        detail,
        choices: { "Send it as the next hand": sendAsNext, ...retry, ...discard },
      };
    case "wrong_game":
      return {
        title: `${name} belongs to other teams`,
        detail:
          "The organizer has changed who plays here. If this hand should count, show it to the director.",
        choices: { ...call, ...retry, ...discard },
      };
    default:
      return { title: `${name} was not accepted`, detail, choices: { ...call, ...retry, ...discard } };
  }
}
