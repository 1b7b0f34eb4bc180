// The count of heads, and the money taken.

import { h } from "../../shared/dom.js";
import { isEnded } from "../../shared/signup-words.js";
import { showRefusal } from "../notices.js";
import { button, card, download, hint, newTab, row } from "../parts.js";
import { inMoney, isAccepted, owes } from "./signups.js";
import { startCheckIn, stopCheckIn } from "./terms.js";

const sum = (signups, figureOf) => signups.reduce((total, signup) => total + figureOf(signup), 0);
const figures = (pairs) => h("dl", { class: "figures" }, pairs.filter(Boolean).map(([term, value]) => h("div", null, h("dt", null, term), h("dd", null, value))));

export function totalsCard(state, { signups, places_left, totals }) {
  const accepted = signups.filter(isAccepted);
  const toCollect = sum(signups, owes);
  const toRefund = sum(signups.filter(isEnded), ({ paid_cents }) => paid_cents);
  const saveCsv = () => download(state.api, "/signups?format=csv", "sign-ups.csv").catch(showRefusal);
  return card(
    "Totals",
    figures([
      ["Checked in", `${accepted.filter(({ checked_in }) => checked_in).length} of ${accepted.length}`],
      places_left != null && ["Places left", String(places_left).replace(/(^0)?\.5/, "½")],
      totals.paid_cents + toCollect > 0 && ["Money taken", inMoney(state, totals.paid_cents)],
      toCollect > 0 && ["Still to collect", inMoney(state, toCollect)],
    ]),
    toRefund > 0 && hint(`${inMoney(state, toRefund)} of the money taken is from people who are not coming.`),
    row(button("Download CSV", saveCsv), newTab(`${state.words.One} links`, state.printout("links"))),
  );
}

export function checkInCard(state) {
  const { one } = state.words;
  const isOpen = state.tournament.signup?.check_in_open;
  return !state.isOver && card(
    "Check-in",
    hint(isOpen ? `Check-in is on. A ${one} is left out of the draw until checked in.` : `Check-in is off. Start it to leave each ${one} out of the draw until checked in.`),
    state.inCharge && row(isOpen ? button("Stop check-in", () => stopCheckIn(state)) : button("Start check-in", () => startCheckIn(state), { class: "primary" })),
  );
}
