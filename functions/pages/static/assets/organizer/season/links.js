// The ways between a season and its nights.

import { h, named } from "../../shared/dom.js";
import { address, tokenFor } from "../keys.js";

export const nightAddress = ({ id }) => address({ tournament: id });
export const publicTable = ({ id }) => `season${address({ season: id })}`;

/** Only for a season that this browser has a key to. */
export const seasonAddress = (season) => (season && tokenFor(season.id) ? address({ season: season.id }) : undefined);

/** Whoever has no key to the season is sent to its public table. */
export function seasonLink({ season }) {
  if (!season) return null;
  const way = seasonAddress(season) ? { href: seasonAddress(season) } : { href: publicTable(season), target: "_blank" };
  return h("a", { id: "season", ...way }, "Season: ", named(season.name));
}
