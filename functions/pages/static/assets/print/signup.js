// A poster whose QR code opens the sign-up form.

import { h, named } from "../shared/dom.js";
import { entrantWords, isIndividual } from "../shared/entrants.js";
import { money, singlesFee } from "../shared/money.js";
import { dayAndTime } from "../shared/signup-words.js";
import { qrCodes, warnIfOutOfReach } from "./parts.js";

export const signup = {
  title: "Sign-up poster",
  advice: "Whoever scans it can sign up.",
  needsToken: true,
  isForSignup: true,

  async draw(api, tournament) {
    const { name, info, signup: terms } = tournament;
    if (!terms) throw new Error("This tournament has no sign-up. Set it up on the Links tab of the organizer's page.");
    const { url } = await api.get("/signups");
    const [code] = await qrCodes(api, [url]);
    const facts = Object.entries({
      When: info?.starts_at && dayAndTime(info.starts_at),
      Where: info?.place,
      Fee: terms.fee_cents > 0 && feeInWords(tournament),
      Prizes: info?.prizes,
      Places: terms.capacity && `${terms.capacity} ${entrantWords(tournament)[terms.capacity === 1 ? "one" : "many"]}`,
      "Sign up by": terms.closes_at && dayAndTime(terms.closes_at),
    }).filter(([, fact]) => fact);
    const isWordy = [name, info?.about, ...facts.flat()].join().length > 450;
    return [
      warnIfOutOfReach(url),
      h("article", { class: `poster signup ${isWordy ? "wordy" : ""}` },
        h("header", null, h("p", { class: "masthead" }, "♠\uFE0E Spades"), h("h2", null, named(name))),
        info?.about && h("p", null, named(info.about)),
        h("dl", null, facts.map(([term, fact]) => [h("dt", null, term), h("dd", null, named(fact))])),
        h("img", { src: code, alt: "QR code for the sign-up form" }),
        h("p", { class: "invitation" }, isIndividual(tournament) ? "Scan to sign up" : "Scan to sign up, with a partner or alone"),
        h("p", { class: "address" }, url),
      ),
    ];
  },
};

function feeInWords(tournament) {
  const { fee_cents, currency } = tournament.signup;
  const fee = `${money(fee_cents, currency)} a ${entrantWords(tournament).one}`;
  return isIndividual(tournament) ? fee : `${fee}, or ${money(singlesFee(fee_cents), currency)} for a single`;
}
