// Which screen the address asks for: the door, the list of tournaments, or one of them.

import { link } from "../shared/dom.js";
import { keepKeysFromLink, tokenFor, adminKey } from "./keys.js";
import { showDoor, showLobby } from "./tournament-list.js";
import { clearNotices } from "./notices.js";
import { openTournament } from "./tournament.js";

let open = null;

function route() {
  const hasNewKey = keepKeysFromLink();
  const place = link();
  document.querySelector("dialog")?.close();
  if (open && open.id === place.tournament && !hasNewKey) return open.show(place);
  open?.close();
  open = null;
  clearNotices();
  if (place.tournament && tokenFor(place.tournament)) open = openTournament(place);
  else if (adminKey()) showLobby();
  else showDoor();
}

addEventListener("hashchange", route);
route();
