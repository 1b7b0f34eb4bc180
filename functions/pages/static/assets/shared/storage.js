/** What `use` gives, or null if the browser's storage is full, or is refused to an embedded page. */
export function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** Null if nothing is kept under that name. */
export const recall = (name) => attempt(() => JSON.parse(localStorage.getItem(name)));

/** Null forgets. */
export const remember = (name, value) =>
  attempt(() => (value === null ? localStorage.removeItem(name) : localStorage.setItem(name, JSON.stringify(value))));
