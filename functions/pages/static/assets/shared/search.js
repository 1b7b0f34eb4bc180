// Matching what is typed on a phone to a team's name or a player's.

const QUOTES = /['‘’ʼ\u0060´"“”]/g;
// Letters whose mark Unicode does not take apart from them.
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" };

const plain = (text) =>
  text
    .replace(QUOTES, "")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/./gu, (letter) => PLAIN_LETTERS[letter] ?? letter);

export const wordsOf = (query) => plain(query).split(/[\s\p{Pd}]+/u).filter(Boolean);

export const matches = (words, text) => words.every((word) => plain(text).includes(word));

/**
 * Each `{team, players}` where one name has all the words, with the players who match.
 * Teams found by their own name come first, the shortest first.
 */
export function search(words, teams, playersOf) {
  const isMatch = (name) => matches(words, name);
  return teams
    .map((team) => ({ team, isNamed: isMatch(team.name), players: playersOf(team).filter(isMatch) }))
    .filter(({ isNamed, players }) => isNamed || players.length)
    .sort((one, other) => other.isNamed - one.isNamed || one.team.name.length - other.team.name.length);
}
