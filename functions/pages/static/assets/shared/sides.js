// The two sides of a table, by the API's keys.

export const SIDES = ["ns", "ew"];
export const SIDE_NAMES = { ns: "North–South", ew: "East–West" };
export const SIDE_INITIALS = { ns: "N–S", ew: "E–W" };
