// Keys never stay in the address bar, which a projector may show.
//
// A link's key belongs to its tab until the server has said whose it is. Then the browser remembers it, by role,
// so that a volunteer's link never takes the place of the organizer's.
//
// A season's key is kept as a tournament's is, by its id. It also opens each night that is known to be the season's.

import { link } from "../shared/dom.js";

const PREFIX = "spadeboard-key-";
const ADMIN = `${PREFIX}admin`;
const LATEST = `${PREFIX}latest`;
const slot = (tournament) => (tournament ? PREFIX + tournament : ADMIN);
const volunteerSlot = (tournament) => `${slot(tournament)}-volunteer`;
const seasonSlot = (tournament) => `${slot(tournament)}-season`;
const seasonOf = (tournament) => localStorage.getItem(seasonSlot(tournament));
const seasonToken = (tournament) => seasonOf(tournament) && ownToken(seasonOf(tournament));

export const keep = (key, tournament) => sessionStorage.setItem(slot(tournament), key);
export const adminKey = () => sessionStorage.getItem(ADMIN) ?? localStorage.getItem(ADMIN);
export const ownToken = (tournament) => localStorage.getItem(slot(tournament));
export const keyInCharge = (tournament) => ownToken(tournament) ?? seasonToken(tournament) ?? adminKey();
export const leaveVolunteer = (tournament) => sessionStorage.removeItem(slot(tournament));

export const tokenFor = (tournament) =>
  sessionStorage.getItem(slot(tournament)) ??
  keyInCharge(tournament) ??
  localStorage.getItem(volunteerSlot(tournament));

/** `ids` are those of the season's nights, and its own. */
export function rememberSeason(season, ids) {
  for (const id of ids) localStorage.setItem(seasonSlot(id), season);
}

/** Where this browser last was. A week after a night, its season is the place to start from. */
export function latestPlace() {
  const id = localStorage.getItem(LATEST);
  return id && (seasonToken(id) ? { season: seasonOf(id) } : { tournament: id });
}

export function remember(key, role, tournament) {
  // As a night's own key, it would be handed out by Show my link.
  if (key === seasonToken(tournament)) return localStorage.setItem(LATEST, tournament);
  const place = { admin: ADMIN, organizer: slot(tournament) }[role];
  localStorage.setItem(place ?? volunteerSlot(tournament), key);
  if (place) sessionStorage.removeItem(place);
  if (tournament) localStorage.setItem(LATEST, tournament);
}

function forgetEach(isMeant) {
  for (const storage of [sessionStorage, localStorage])
    for (const [name, key] of Object.entries(storage))
      if (name.startsWith(PREFIX) && isMeant(name, key)) storage.removeItem(name);
}

export const forgetKey = (key) => forgetEach((_, each) => each === key);
export const forgetTournament = (id) => forgetEach((name, each) => name.startsWith(slot(id)) || each === id);
export const forgetAll = () => forgetEach(() => true);

export const idOf = (place) => place.tournament ?? place.season;
export const address = (place) => `#${new URLSearchParams(place)}`;

/** Says whether the link had any. */
export function keepKeysFromLink() {
  const { key, token, ...place } = link();
  if (!key && !token) return false;
  if (key) keep(key);
  if (token && idOf(place)) keep(token, idOf(place));
  history.replaceState(null, "", address(place));
  return true;
}
