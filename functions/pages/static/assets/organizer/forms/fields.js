// Fields as data. `controls.js` turns them into a form.
//
// Any may have a `hint`, and `empty`, which is sent if it is left blank. `when(values, previous)` may hide it,
// going by the fields above it and, in a list, by the item before.

const kind = (kind) => (key, label, more) => ({ kind, key, label, ...more });

export const text = kind("text");
export const lines = kind("lines");
export const file = kind("file");
export const number = kind("number");
export const tick = kind("tick");

/** Sent as seconds. More than none, unless it is `signed` or `mayBeZero`. */
export const minutes = kind("minutes");

/** Money, sent as cents. */
export const amount = kind("amount");

/** A day and a time, in this device's time zone. */
export const moment = kind("moment");

/** Several figures or cards in one box. */
export const several = kind("several");

/** `options` are pairs of a value and its words. */
export const choice = (key, label, options, more) => ({ kind: "choice", key, label, options, ...more });

/** An object. With `optional`, a tick turns it on. */
export const group = (key, label, fields, more) => ({ kind: "group", key, label, fields, ...more });

/** Fields that are folded away, but belong to the object around them. */
export const folded = (label, fields) => ({ kind: "folded", label, fields });

/** An element that is shown among the fields, and sends nothing. */
export const aside = (element) => ({ kind: "aside", element });

/** An object with only those of `fields` that someone picks. */
export const some = (key, label, fields) => ({ kind: "some", key, label, fields });

/**
 * Any number of `item`. A new one starts as `fresh`, or as `fresh(last)` gives for the one before it.
 * The boxes whose keys are `handedDown` follow an earlier item's, unless they have been made to differ.
 */
export const list = (key, label, item, more) => ({ kind: "list", key, label, item, ...more });

/** A list of `{ name, value }` that is sent as an object, in which a name that was removed is null. */
export const byName = (key, label, item, more) => ({ kind: "byName", key, label, item, ...more });

export const REASON = text("reason", "Reason", {
  hint: "It goes in the log. Only officials see it.",
  wide: true,
});
