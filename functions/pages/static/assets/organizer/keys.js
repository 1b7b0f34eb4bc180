// Keys never stay in the address bar, which a projector may show.
//
// A link's key belongs to its tab until the server has said whose it is. Then the browser remembers it, by role,
// so that a volunteer's link never takes the place of the organizer's.

import { link } from "../shared/dom.js";

const PREFIX = "spadeboard-key-";
const ADMIN = `${PREFIX}admin`;
const LATEST = `${PREFIX}latest`;
const slot = (tournament) => (tournament ? PREFIX + tournament : ADMIN);
const volunteerSlot = (tournament) => `${slot(tournament)}-volunteer`;

export const keep = (key, tournament) => sessionStorage.setItem(slot(tournament), key);
export const adminKey = () => sessionStorage.getItem(ADMIN) ?? localStorage.getItem(ADMIN);
export const ownToken = (tournament) => localStorage.getItem(slot(tournament));
export const keyInCharge = (tournament) => ownToken(tournament) ?? adminKey();
export const latestTournament = () => localStorage.getItem(LATEST);
export const leaveVolunteer = (tournament) => sessionStorage.removeItem(slot(tournament));

export const tokenFor = (tournament) =>
  sessionStorage.getItem(slot(tournament)) ??
  keyInCharge(tournament) ??
  localStorage.getItem(volunteerSlot(tournament));

export function remember(key, role, tournament) {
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

export const address = (place) => `#${new URLSearchParams(place)}`;

/** Says whether the link had any. */
export function keepKeysFromLink() {
  const { key, token, ...place } = link();
  if (!key && !token) return false;
  if (key) keep(key);
  if (token && place.tournament) keep(token, place.tournament);
  history.replaceState(null, "", address(place));
  return true;
}
