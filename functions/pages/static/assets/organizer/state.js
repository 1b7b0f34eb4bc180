// One tournament as the page knows it, and the way to change it.

import { Api, Refused, siteUrl } from "../shared/api.js";
import { entrantWords, isIndividual } from "../shared/entrants.js";
import { whole } from "../shared/paging.js";
import { address, tokenFor } from "./keys.js";
import { reviewNotices, showRefusal, showWarnings } from "./notices.js";
import { remediesForRefusal } from "./remedies.js";
import { redrawnElsewhere, warningsIn } from "./warnings.js";

const IN_CHARGE = ["admin", "organizer"];
const SHEETS_WITH_TOKENS = ["cards", "signup", "links"];
const UNDER_WAY = ["calling", "paused", "stopped"];

export class TournamentState {
  /** What the API calls its roster. */
  rosterKey = "teams";
  /** How many looks have begun, and which of them the page shows. */
  looks = 0;
  seen = 0;
  /** Whether the Door tab is open. */
  isAtDoor = false;
  #busy = false;
  #holders = new Map();
  #writesUnderWay = 0;

  /** `onlook` is awaited after each look at the server. */
  constructor(id, onlook) {
    Object.assign(this, {
      id,
      onlook,
      api: new Api(`v1/tournaments/${encodeURIComponent(id)}`, tokenFor(id)),
    });
  }

  async look() {
    const look = ++this.looks;
    const [me, tournament, { teams }, { rounds }] = await Promise.all([
      this.#whoAmI(),
      this.api.get(),
      this.api.get("/teams"),
      whole(this.api, "/rounds", "rounds"),
    ]);
    const [bracket, ties, queue] = await Promise.all([
      this.#bracketOf(tournament, rounds),
      this.#tiesAtTheCut(me, tournament, rounds),
      tournament.stages.some(({ tables }) => tables) ? this.api.get("/queue") : null,
    ]);
    const { winners } = tournament.status === "finished" ? await this.api.get("/standings") : {};
    const network = await this.#networkFor(me);
    const door = this.#needsDoor(me, tournament) ? await this.api.get("/signups") : null;
    // An answer from before a change must not undo the one from after it.
    if (look < this.seen) return;
    const roundsBefore = this.rounds ?? [];
    Object.assign(this, { me, tournament, teams, rounds, bracket, ties, queue, winners, network, door, seen: look });
    // A volunteer at the door causes a new draw with every check-in, and has no tables to tell.
    const isNoNews = this.#writesUnderWay || (this.isAtDoor && !this.inCharge);
    reviewNotices(isNoNews ? [] : redrawnElsewhere(this, roundsBefore));
    await this.onlook();
  }

  /** A token's holder never changes, and any other read tells when it has stopped working. */
  async #whoAmI() {
    const { token } = this.api;
    if (!this.#holders.has(token)) this.#holders.set(token, await this.api.get("/me"));
    return this.#holders.get(token);
  }

  #needsDoor({ role }, { signup, current_round }) {
    return IN_CHARGE.includes(role) ? this.isAtDoor || Boolean(signup && !current_round) : role === "scorer" && this.isAtDoor;
  }

  /** Sign-ups change with no event, so only looking shows it. */
  get followsSignups() {
    return Boolean(this.me) && this.#needsDoor(this.me, this.tournament);
  }

  /** The sign-ups, for a tab that may have been opened since the last look. */
  async readDoor() {
    return (this.door ??= await this.api.get("/signups"));
  }

  /** Only a laptop's network can change, and a laptop serves no https. */
  async #networkFor({ role }) {
    if (!IN_CHARGE.includes(role) || location.protocol === "https:") return null;
    return this.network?.lan === null ? this.network : this.api.get("/network");
  }

  /** It is read again only for a new round, or while any result may let a team buy back. */
  async #bracketOf(tournament, rounds) {
    const isReshaped = tournament !== this.tournament || rounds.length !== this.rounds.length;
    if (!isReshaped && !tournament.stages.at(-1).buy_back) return this.bracket;
    const none = (error) => (error instanceof Refused ? null : Promise.reject(error));
    return tournament.has_bracket ? whole(this.api, "/bracket", "games").catch(none) : null;
  }

  /** There can be some only between two stages. */
  async #tiesAtTheCut({ role }, { status, current_round, stages }, rounds) {
    const latest = rounds.find(({ number }) => number === current_round);
    const isBetween = status === "running" && latest?.status === "closed" && latest.stage < stages.length;
    return isBetween && IN_CHARGE.includes(role) ? (await this.api.get("/cut")).ties : [];
  }

  /** Throws a refusal, with its `remedies`, for a form to show. */
  send(...request) {
    this.#writesUnderWay++;
    return this.#write(request).finally(() => this.#writesUnderWay--);
  }

  async #write(request) {
    // If this look fails, the next poll says so.
    const lookAgain = () => this.look().catch(() => {});
    const reply = await this.api.send(...request).catch(async (error) => {
      if (!(error instanceof Refused)) throw error;
      await lookAgain();
      throw Object.assign(error, { remedies: remediesForRefusal(this, error.problem, request) });
    });
    showWarnings(warningsIn(this, reply));
    await lookAgain();
    return reply;
  }

  /** Shows a refusal, and then gives nothing. */
  attempt(...request) {
    return this.send(...request).catch(showRefusal);
  }

  /** For a button, whose double click counts once. */
  async press(...request) {
    if (this.#busy) return;
    this.#busy = true;
    return this.attempt(...request).finally(() => (this.#busy = false));
  }

  get inCharge() {
    return IN_CHARGE.includes(this.me.role);
  }

  may(role) {
    return this.inCharge || this.me.role === role;
  }

  get isIndividual() {
    return isIndividual(this.tournament);
  }

  get words() {
    return entrantWords(this.tournament);
  }

  get playing() {
    return this.teams.filter((team) => team.status === "active");
  }

  /** How many games those who are here can play at once. */
  get gamesPerRound() {
    return Math.floor(this.playing.length / (this.isIndividual ? 4 : 2));
  }

  get isOver() {
    return this.tournament.status === "finished";
  }

  /** Whether a stage whose games are called to tables is under way, so that its rounds run by themselves. */
  get isCalling() {
    return !this.isOver && UNDER_WAY.includes(this.queue?.state);
  }

  /** In a room that plays on paper no table ever sends anything, and that is no cause for worry. */
  get usesPhones() {
    return this.queue?.playing.some(({ seated }) => seated) || this.rounds.some(({ games }) => games.some((game) => game.hand_count));
  }

  get isPaused() {
    return this.rounds.some(({ status }) => status === "paused");
  }

  /** The settings of the stage being played or, between rounds, of the one that the next round is in. */
  get stage() {
    const { current_round, stages } = this.tournament;
    const latest = this.round(current_round);
    const isOn = latest && (this.isCalling || latest.status !== "closed");
    const round = isOn ? latest : (this.round((current_round ?? 0) + 1) ?? latest);
    return stages[(round?.stage ?? 1) - 1];
  }

  get mayBuyBack() {
    return (this.inCharge && this.bracket?.may_buy_back) || [];
  }

  /** A game in the queue may have hands to mend, or have been played without waiting for its call. */
  isOpenToRulings({ status, round }) {
    return status !== "waiting" || (this.isCalling && this.tournament.stages[this.round(round)?.stage - 1] === this.stage);
  }

  isKnockout(number) {
    return Boolean(this.bracket) && this.round(number)?.stage === this.bracket.stage;
  }

  team(id) {
    return this.teams.find((team) => team.id === id);
  }

  round(number) {
    return this.rounds.find((round) => round.number === Number(number));
  }

  /** `table` is its number in its round. */
  game(round, table) {
    return this.round(round)?.games.find((game) => game.table === table);
  }

  address(place) {
    return address({ tournament: this.id, ...place });
  }

  printout(sheet) {
    const needsToken = SHEETS_WITH_TOKENS.includes(sheet) || (sheet === "standings" && this.tournament.hide_from_round);
    return siteUrl("print") + this.address({ sheet, ...(needsToken && { token: this.api.token }) });
  }
}
