// What the organizer has said of the event: when and where it is, what it is, and the prizes.

import { h, named } from "../shared/dom.js";
import { dayAndTime } from "../shared/signup-words.js";

export function aboutOf({ tournament: { info, current_round } }) {
  const when = !current_round && info.starts_at && dayAndTime(info.starts_at);
  const facts = Object.entries({ When: when, Where: info.place, About: info.about, Prizes: info.prizes }).filter(([, text]) => text);
  if (!facts.length) return null;
  const page = () => h("dl", null, facts.map(([heading, text]) => [h("dt", null, heading), h("dd", null, named(text))]));
  return { key: "about", title: "The event", pages: 1, page };
}
