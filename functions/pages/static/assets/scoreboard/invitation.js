// The QR code on the wall, which opens this scoreboard on a phone.

import { isOnlyHere } from "../shared/api.js";

export async function showInvitation(api) {
  const { url, code } = await api.get("/scoreboard");
  const invitation = document.getElementById("invitation");
  invitation.querySelector("img").src = code;
  invitation.hidden = isOnlyHere(url);
}
