// Telling what someone typed from what a form was merely showing.

export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

const isObject = (value) => value?.constructor === Object;

/** `latest`, with the edits that turned `shown` into `typed`. */
export function withEdits(latest, shown, typed) {
  if (isSame(shown, typed)) return latest;
  const versions = [latest, shown, typed];
  const merged = (key) => withEdits(latest[key], shown[key], typed[key]);
  if (versions.every(isObject))
    return Object.fromEntries(Object.keys(Object.assign({}, ...versions)).map((key) => [key, merged(key)]));
  const isLikeList = (each) => Array.isArray(each) && each.length === typed?.length && each.every(isObject);
  return versions.every(isLikeList) ? typed.map((_, place) => merged(place)) : typed;
}

/** The members of `after` that differ from those of `before`. */
export const changed = (before, after) =>
  Object.fromEntries(Object.entries(after).filter(([key, value]) => !isSame(before[key], value)));
