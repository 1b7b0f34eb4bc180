// Keys last as long as the tab, and never stay in the address bar, which a projector may show.

import { link } from "../shared/dom.js";

const slot = (tournament) => `spadeboard-key-${tournament ?? "admin"}`;

export const keep = (key, tournament) => sessionStorage.setItem(slot(tournament), key);
export const forget = (tournament) => sessionStorage.removeItem(slot(tournament));
export const adminKey = () => sessionStorage.getItem(slot());
export const ownToken = (tournament) => sessionStorage.getItem(slot(tournament));
export const tokenFor = (tournament) => ownToken(tournament) ?? adminKey();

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
