// The rule sheet, as a poster.

import { h } from "../shared/dom.js";
import { ruleSections } from "../shared/rule-sheet.js";
import { masthead } from "./parts.js";

export const rules = {
  title: "Rules",
  advice: "Written from the settings in force. Print again if they change.",

  async draw(api, tournament) {
    const sheet = await api.get("/rules");
    return h("article", { class: "poster" },
      h("header", null, masthead(tournament), h("h2", null, "The rules")),
      h("div", { class: "rules" }, ruleSections(sheet, "h3")),
    );
  },
};
