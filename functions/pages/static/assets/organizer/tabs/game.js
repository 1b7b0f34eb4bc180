// One game: its sheet, its held hands, its log, and all that this official may do to it.

import { figure, fill, h, named } from "../../shared/dom.js";
import { matchLine } from "../../shared/matches.js";
import { SIDES, SIDE_INITIALS } from "../../shared/sides.js";
import { asShown, ifUnchanged } from "../as-shown.js";
import { placeCard } from "../calling/moves.js";
import { damagedGame } from "../damage.js";
import { addHand, correctHand, played } from "../hands.js";
import { gameLog, standingRulings } from "../log.js";
import { notice } from "../notices.js";
import { badge, button, card, everyPage, grid, hint, row, spoken } from "../parts.js";
import { gameRulings, undo, withReason } from "../rulings.js";
import { entrantsIn } from "../seats.js";
import { isUnconfirmed } from "../tiles.js";
import { tableOf, versus } from "../where.js";

const titleOf = (game) => `Round ${game.round}, ${tableOf(game)}`;
const bidAndTook = (side) => `${SIDE_INITIALS[side]} bid / took`;

export default function gameTab(state, place) {
  const path = `/rounds/${Number(place.round)}/games/${Number(place.table)}`;
  const element = h("div", { class: "stack" });
  const load = () =>
    Promise.all([state.api.get(path), everyPage(state.api, `${path}/log`, "entries")]).catch((error) => ({
      damaged: damagedGame(state, error),
    }));

  function draw(loaded) {
    const back = h(
      "a",
      { id: "back", href: state.address({ tab: "tables", ...(!state.isCalling && { round: place.round }) }) },
      "← All tables",
    );
    if (!loaded) return fill(element, row(back), hint("There is no game at this table now."));
    if (loaded.damaged) return fill(element, row(back), damaged(state, { ...loaded.damaged, path }));
    const [game, entries] = [{ ...loaded[0], path }, loaded[1]];
    const hasPenalty = standingRulings(entries).some(({ data }) => data.kind === "penalty" && !data.replaced && !data.member);
    const offered = [gameRulings(state, game, hasPenalty), ending(state, game, entries)].flat(2).filter(Boolean);
    fill(
      element,
      row(back),
      h(
        "div",
        { class: "columns" },
        h("div", { class: "stack" }, game.held.length > 0 && held(state, game), sheet(state, game)),
        h(
          "div",
          { class: "stack" },
          offered.length > 0 && card("Rulings", row(offered)),
          placeCard(state, game),
          card("Log", gameLog(state, game, entries)),
        ),
      ),
    );
  }

  return { element, load, draw };
}

function damaged(state, game) {
  return card(
    titleOf(game),
    h("p", null, versus(game)),
    notice(game.detail, "bad"),
    hint("The table’s phone may still show the score sheet."),
    row(gameRulings(state, game, true).flat().filter(Boolean)),
  );
}

function sheet(state, game) {
  const mayScore = state.may("scorer") && (game.status !== "waiting" || game.hands.length > 0);
  const last = game.hands.at(-1);
  const side = (key) =>
    h(
      "div",
      { class: `side large ${game.winner === key ? "won" : ""}` },
      h(
        "span",
        null,
        named(game[key].team.name),
        " ",
        badge(SIDE_INITIALS[key]),
        game.winner === key && badge("Won"),
        game.confirmed.includes(key) && badge("Confirmed"),
        game[key].penalty_points > 0 && badge(`${game[key].penalty_points} in penalties`, "warn"),
      ),
      h("b", null, figure(game[key].score)),
    );
  const standIns = entrantsIn(game).filter(({ substitute }) => substitute);
  const undoing = state.inCharge && [" If that is wrong, ", h("a", { href: state.address({ tab: "log" }) }, "take it back on the Log tab"), "."];
  const change = (words, hand, act) =>
    button(words, act, { id: `${words.toLowerCase()}-${hand.number}`, "aria-label": `${words} hand ${hand.number}` });
  const strike = (hand) => undo(asShown(state, game), `Strike hand ${hand.number}`, `${game.path}/hands/${hand.number}`);
  const changes = (hand) =>
    h(
      "div",
      { class: "changes" },
      change(hand.struck ? "Restore" : "Correct", hand, () => correctHand(state, game, hand)),
      hand !== last && !hand.struck && change("Strike", hand, () => strike(hand)),
    );
  const line = (hand) => [
    [hand.number, !hand.counted && badge(hand.struck ? "Struck" : "Not counted", "warn")],
    ...SIDES.flatMap((key) => [played(hand[key]), figure(hand[key].score)]),
    ...(mayScore ? [changes(hand)] : []),
  ];
  const headings = [
    "Hand",
    bidAndTook("ns"),
    "#Score",
    bidAndTook("ew"),
    "#Score",
    ...(mayScore ? ["#Change"] : []),
  ];
  return card(
    titleOf(game),
    game.match && h("p", null, matchLine(game), game.match.game > 1 && game.status === "final" && " before this game"),
    row(
      badge(spoken(game.status) + (game.ended_by ? `: ${game.from_table ? "Table’s score" : spoken(game.ended_by)}` : "")),
      game.monitor && badge("Monitor", "warn"),
      game.called_at && [
        badge("Calling", "bad"),
        button("Clear the call", () => state.press("DELETE", `${game.path}/call`), { class: "primary" }),
      ],
    ),
    SIDES.map(side),
    isUnconfirmed(game) && notice(unconfirmed(game)),
    standIns.map(({ name, substitute }) => hint(named(substitute), " stands in for ", named(name), ".", undoing)),
    last ? grid("Score sheet", headings, game.hands.map(line)) : hint("No hands yet."),
    mayScore &&
      row(
        button("Key in hands", () => addHand(state, game)),
        last &&
          button("Remove last hand", () =>
            undo(asShown(state, game), `Remove hand ${last.number}`, `${game.path}/hands/${last.number}`),
          ),
      ),
  );
}

function unconfirmed(game) {
  const waiting = SIDES.filter((side) => !game.confirmed.includes(side));
  const who = waiting.length > 1 ? "Neither side has confirmed it." : ["It is not confirmed by ", named(game[waiting[0]].team.name), "."];
  return ["The table sent this score from paper, and it counts. ", who];
}

function held(state, game) {
  const path = `${game.path}/held`;
  const drop = (place) =>
    button("Drop", () => undo(asShown(state, game), "Drop the hand", path, { place }), {
      id: `drop-${place}`,
    });
  const accept = () => state.press("POST", path, undefined, ifUnchanged(game));
  const line = (hand, index) => [
    hand.number,
    played(hand.ns),
    played(hand.ew),
    ...(state.inCharge ? [drop(index + 1)] : []),
  ];
  return card(
    "Held hands",
    hint("These came after the game had ended. They count only if they are accepted."),
    grid(
      "Held hands",
      ["Hand", ...SIDES.map(bidAndTook), ...(state.inCharge ? ["#Change"] : [])],
      game.held.map(line),
    ),
    row(
      state.may("scorer") && button("Accept held hands", accept, { class: "primary" }),
      state.inCharge && button("Drop all", () => undo(asShown(state, game), "Drop the held hands", path)),
    ),
  );
}

function ending(state, game, entries) {
  const path = `${game.path}/finish`;
  if (!state.may("scorer") || (game.status === "waiting" && !game.hands.length)) return null;
  if (game.status !== "final") {
    const { now, needs_extra_hand } = game.advice;
    const mayEnd = !needs_extra_hand && (state.inCharge || ["finish_hand", "stop"].includes(now.action));
    return mayEnd && button("End as it stands", () => withReason(asShown(state, game), "End the game", path));
  }
  const finish = entries.findLast(({ action }) => action.startsWith("finish") || action === "reseated");
  return (
    finish?.action === "finished" &&
    (state.inCharge || game.advice.may_reopen) &&
    state.round(game.round)?.status !== "closed" &&
    button("Reopen", () => undo(asShown(state, game), "Reopen the game", path, { record_held: true }))
  );
}
