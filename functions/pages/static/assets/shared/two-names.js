// Two people typed into the box for one.

/** "Cy and Di" gives both names, and anything else null. It is a guess, so whoever typed must be able to say no. */
export function twoNamesIn(text) {
  const names = (text ?? "").split(/\sand\s|[&+/]/i).map((name) => name.trim());
  return names.length === 2 && names.every(Boolean) ? names : null;
}
