// The sign-ups that this phone has made or opened, so that it can find their pages again.

import { siteUrl } from "./api.js";
import { recall, remember } from "./storage.js";

const keptAs = (tournament) => `spadeboard-signups-${tournament}`;

/** Each is `{id, token, name}`, and the latest comes first. */
export const ownSignups = (tournament) => recall(keptAs(tournament)) ?? [];

const allBut = (tournament, id) => ownSignups(tournament).filter((each) => String(each.id) !== String(id));

export const keepSignup = (tournament, { id, token, name }) => remember(keptAs(tournament), [{ id, token, name }, ...allBut(tournament, id)]);

export const forgetSignup = (tournament, id) => remember(keptAs(tournament), allBut(tournament, id));

export const pageOf = (tournament, { id, token }) => siteUrl(`team#${new URLSearchParams({ tournament, signup: id, token })}`);
