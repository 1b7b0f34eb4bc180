// The rule sheet, in the server's own words.

import { h } from "../shared/dom.js";
import { masthead } from "./parts.js";

export const rules = {
  title: "Rules",
  advice: "Written from the settings in force. Print again if they change.",

  async draw(api, tournament) {
    const { sections } = await api.get("/rules");
    return h("article", { class: "poster" },
      h("header", null, masthead(tournament), h("h2", null, "The rules")),
      h("div", { class: "rules" }, sections.filter(({ rules }) => rules.length).map(section)),
    );
  },
};

const section = ({ heading, rules }) =>
  h("section", null, h("h3", null, heading), h("ul", null, rules.map((rule) => h("li", null, rule))));
