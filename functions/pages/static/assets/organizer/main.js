// Which screen the address asks for: signing in, the list of tournaments, one of them, or a season.

import { link } from "../shared/dom.js";
import { address, adminKey, idOf, keepKeysFromLink, latestPlace, tokenFor } from "./keys.js";
import { clearNotices } from "./notices.js";
import { openSeason } from "./season/page.js";
import { watchServer } from "./server-trouble.js";
import { showSignIn, showLobby } from "./tournament-list.js";
import { openTournament } from "./tournament.js";

let open = null;
let firstClicked = null;

function route(refusal) {
  const hasNewKey = keepKeysFromLink();
  const place = link();
  const token = idOf(place) && tokenFor(idOf(place));
  document.querySelector("dialog")?.close();
  if (token && open?.id === idOf(place) && !hasNewKey) return open.show(place);
  open?.close();
  open = null;
  clearNotices();
  if (token) return (open = (place.tournament ? openTournament : openSeason)(place, route));
  if (adminKey()) showLobby();
  else showSignIn(refusal);
}

/** The second click of a double click must not press what has taken the first one's place. */
function ignoreSecondClick(click) {
  if (click.detail === 1) firstClicked = click.target;
  if (click.detail < 2 || click.target === firstClicked || !click.target.closest("a, button")) return;
  click.preventDefault();
  click.stopPropagation();
}

addEventListener("click", ignoreSecondClick, { capture: true });
addEventListener("hashchange", () => route());
// Another tab has signed out.
addEventListener("storage", () => open && !tokenFor(open.id) && route());
if (!location.hash && !adminKey() && latestPlace()) history.replaceState(null, "", address(latestPlace()));
route();
watchServer();
