import { readFileSync } from "node:fs";
import { Swiss } from "tournament-pairings";

const teams = JSON.parse(readFileSync(0, "utf8"));
const times = [];
let matches;
while (times.reduce((sum, each) => sum + each, 0) < 0.5) {
  const players = teams.map(({ id, score, met }) => ({ id, score, avoid: met }));
  const start = process.cpuUsage();
  matches = Swiss(players, 6);
  const { user, system } = process.cpuUsage(start);
  times.push((user + system) / 1e6);
}
const games = matches.map(({ player1, player2 }) => [player1, player2]);
console.log(JSON.stringify({ seconds: Math.min(...times), games }));
