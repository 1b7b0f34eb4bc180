// A slip for everyone who has a place, whose QR code opens their own page.

import { h, named } from "../shared/dom.js";
import { masthead, qrCodes, twoAcross, warnIfOutOfReach } from "./parts.js";

export const links = {
  title: "Links to hand out",
  advice: "Cut them apart, and give each only to its owner. Whoever has a slip can cancel that entry.",
  needsToken: true,
  isForSignup: true,

  async draw(api, tournament) {
    const { signups } = await api.get("/signups");
    const accepted = signups.filter(({ status }) => status === "accepted").sort((one, other) => one.name.localeCompare(other.name));
    if (!accepted.length) throw new Error("Nobody has a place yet.");
    const codes = await qrCodes(api, accepted.map(({ url }) => url));
    return [warnIfOutOfReach(accepted[0].url), twoAcross(accepted.map((each, index) => slip(tournament, each, codes[index])))];
  },
};

const slip = (tournament, { name }, code) =>
  h("article", { class: "piece slip own-link" },
    h("div", null, masthead(tournament), h("h2", null, named(name)), h("p", null, "Scan for your table, your results, and an alert when you are called.")),
    h("img", { src: code, alt: `QR code for ${name}` }),
  );
