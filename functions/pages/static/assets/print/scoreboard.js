// A poster whose QR code opens the scoreboard on a phone.

import { h } from "../shared/dom.js";
import { isIndividual } from "../shared/entrants.js";
import { masthead, warnIfOutOfReach } from "./parts.js";

export const scoreboard = {
  title: "Scoreboard poster",
  advice: "For the door. Whoever scans it can watch, but cannot change anything.",

  async draw(api, tournament) {
    const { url, code } = await api.get("/scoreboard");
    const [who, company] = isIndividual(tournament) ? ["I", "partner"] : ["we", "opponents"];
    return [
      warnIfOutOfReach(url),
      h("article", { class: "poster scoreboard" },
        h("header", null, masthead(tournament), h("h2", null, `Where do ${who} play?`)),
        h("img", { src: code, alt: "QR code for the scoreboard" }),
        h("p", { class: "invitation" }, `Scan for your table, your ${company} and the scores`),
        h("p", { class: "address" }, url),
      ),
    ];
  },
};
