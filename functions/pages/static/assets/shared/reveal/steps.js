// The order of a reveal, from last place to first, and how long each step stays up.

/** The places that are shown as a ladder, and filled in from its foot. */
export const LADDER = 10;
const PODIUM = 3;
const NAMES_A_PAGE = 24;
// The places below the ladder share this time, as far as a page can still be read.
const FIELD_SECONDS = 30;
const PAGE_SECONDS = { least: 1, most: 7 };

/**
 * Each step is `{kind, places, seconds}`. Teams that share a rank come in one step, unless they overflow a page.
 * The kinds are "opening", "field" for a page of the lower places, and "place", which on the podium follows its "suspense".
 */
export function stepsOf(standings) {
  const ties = tiesIn(standings.filter(({ rank }) => rank));
  const isOnLadder = (tie) => tie[0].rank <= PODIUM || tie[0].rank + tie.length - 1 <= LADDER;
  const pages = pagesOf(ties.filter((tie) => !isOnLadder(tie)).reverse());
  const seconds = Math.min(PAGE_SECONDS.most, Math.max(PAGE_SECONDS.least, FIELD_SECONDS / pages.length));
  return [
    { kind: "opening", places: [], seconds: 6 },
    ...pages.map((places) => ({ kind: "field", places, seconds })),
    ...ties.filter(isOnLadder).reverse().flatMap(announced),
  ];
}

/** If nobody pauses it. */
export const secondsToWinner = (standings) => stepsOf(standings).slice(0, -1).reduce((total, { seconds }) => total + seconds, 0);

function announced(places) {
  const [{ rank }] = places;
  if (rank > PODIUM) return { kind: "place", places, seconds: 3.5 };
  return [
    { kind: "suspense", places, seconds: rank === 1 ? 5 : 3 },
    { kind: "place", places, seconds: rank === 1 ? 45 : 7 },
  ];
}

/** Those of each rank, the best first. */
function tiesIn(places) {
  const byRank = new Map();
  for (const place of places) byRank.set(place.rank, [...(byRank.get(place.rank) ?? []), place]);
  return [...byRank.values()].sort(([one], [other]) => one.rank - other.rank);
}

/** The ties are given from the last up. Each page reads downwards, as standings do. */
function pagesOf(ties) {
  const pages = [];
  for (const tie of ties) {
    for (let start = 0; start < tie.length; start += NAMES_A_PAGE) {
      const part = tie.slice(start, start + NAMES_A_PAGE);
      if (!pages.length || pages.at(-1).length + part.length > NAMES_A_PAGE) pages.push([]);
      pages.at(-1).unshift(...part);
    }
  }
  return pages;
}
